import type { Chooser } from "@tiltyard/agents";
import { type LiveMatch, Lobby } from "@tiltyard/arena";
import type { Purse } from "./money/budget.ts";

export const DEFAULT_CLOCK = 600;

/** Seconds for each turn of a match. */
export function clockOf({ referee }: LiveMatch): number {
  return referee.header.clock ?? DEFAULT_CLOCK;
}

export interface HostingOptions {
  budget: Purse;
  /** Leaves every match unfinished and resumable. */
  signal?: AbortSignal;
  /** Asks the person who fills a `human` seat. */
  human?: Chooser;
  /** Tells the operator something: how to connect, that a provider is being retried. */
  notify?(message: string): void;
  /** Where outside agents connect. By default, a free port on 127.0.0.1. */
  listen?: {
    host?: string;
    port?: number;
    /** Other names by which this machine is reached. */
    hosts?: readonly string[];
    /** Web origins that may call the arena. */
    cors?: readonly string[];
  };
  /** The folder of the tokens that `remote:` agents hold. */
  data?: string;
  /** Has bots and judges think on threads, so that they hold up no other match. */
  threads?: boolean;
}

export interface Service {
  close?(): void | Promise<void>;
}

/** What all the matches of one command share. */
export class Hosting {
  readonly lobby = new Lobby();
  private readonly services = new Map<unknown, Service>();

  constructor(readonly options: HostingOptions) {}

  /** The one instance of a service, such as a listener or a pool of threads, made on first use. */
  service<Made extends Service>(kind: new (hosting: Hosting) => Made): Made {
    const service = (this.services.get(kind) as Made | undefined) ?? new kind(this);
    this.services.set(kind, service);
    return service;
  }

  async close(): Promise<void> {
    for (const service of [...this.services.values()].reverse()) await service.close?.();
    this.services.clear();
  }
}
