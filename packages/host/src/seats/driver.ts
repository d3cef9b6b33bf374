import type { LiveMatch } from "@tiltyard/arena";
import type { AnyGame, StoppedLine } from "@tiltyard/engine";
import type { Agent } from "../specs/agent.ts";
import type { Resources } from "./resources.ts";

/** One agent in one seat of a live match. */
export interface Assignment {
  agent: Agent;
  match: LiveMatch;
  seat: number;
  /** Fires when the match is stopped, or ends while this seat is still deciding. */
  signal: AbortSignal;
}

/** Plays the seats of one kind of agent. */
export interface Driver {
  /** Throws an InputError if the agent cannot play this game, on whatever machine. */
  supports?(agent: Agent, game: AnyGame): void;
  /** Throws an InputError if this machine lacks what the agent needs. It calls nobody. */
  check?(agent: Agent, resources: Resources): void | Promise<void>;
  /** Asks the agent's provider, for free, whether it is there and knows the key and the model. */
  probe?(agent: Agent, resources: Resources): Promise<void>;
  /**
   * Plays until the match is over. A fault of the agent's goes to `match.forfeit`. Whatever is
   * thrown stops the match unfinished, as the host's fault unless it is a Stop.
   */
  play(assignment: Assignment, resources: Resources): Promise<void>;
}

/** A fault that is no agent's. */
export class Stop extends Error {
  override name = "Stop";
  constructor(
    readonly kind: StoppedLine["cause"],
    message: string,
  ) {
    super(message);
  }
}
