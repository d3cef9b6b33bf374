import type { Chooser } from "@tiltyard/agents";
import { Lobby } from "@tiltyard/arena";
import { Tokens } from "@tiltyard/mcp/tokens";
import type { Funding } from "../money/budget.ts";
import { type BotThreads, botThreads } from "../threads/bot-tasks.ts";
import { CallCosts } from "./call-costs.ts";
import { Gateway, type ListenOptions } from "./gateway.ts";
import { ProviderLimits } from "./provider-limits.ts";
import { ScheduledMatchmaker } from "./scheduled-matchmaker.ts";

export interface HostOptions {
  /** Leaves every match unfinished and resumable. */
  signal?: AbortSignal;
  /** Asks the person who fills a `human` seat. */
  human?: Chooser;
  /**
   * Tells the operator something. A diagnostic, such as a retry, has a level. Instructions and
   * progress, such as how to connect, have none.
   */
  notify?(message: string, level?: "info" | "warn" | "error"): void;
  /** Where outside agents connect. By default, a free port on 127.0.0.1. */
  listen?: ListenOptions;
  /** The folder of the tokens that `remote:` agents hold. */
  data?: string;
  /** Runs bots and judges on threads, so that they delay no other match. */
  threads?: boolean;
}

/** What the matches of one command share. Plain values: a copy with another budget is as good. */
export interface Resources extends Pick<HostOptions, "signal" | "human" | "notify"> {
  budget: Funding;
  lobby: Lobby;
  gateway: Gateway;
  remote: ScheduledMatchmaker;
  pool: BotThreads;
  providerLimits: ProviderLimits;
  callCosts: CallCosts;
  close(): Promise<void>;
}

/** No port is opened and no thread is started until a match needs one. */
export function openResources(options: HostOptions, budget: Funding): Resources {
  const { signal, human, notify, listen, data, threads = false } = options;
  const lobby = new Lobby();
  const tokens = data === undefined ? undefined : new Tokens(data);
  const gateway = new Gateway(lobby, { listen, tokens, notify });
  const remote = new ScheduledMatchmaker(lobby, gateway, { data, notify });
  const pool = botThreads(threads);
  return {
    signal,
    human,
    notify,
    budget,
    lobby,
    gateway,
    remote,
    pool,
    providerLimits: new ProviderLimits(),
    callCosts: new CallCosts(),
    async close() {
      await pool.close();
      // Outside agents receive their results before the listener closes.
      await remote.close();
      await gateway.close();
    },
  };
}
