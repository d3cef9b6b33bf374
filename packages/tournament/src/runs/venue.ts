import { messageOf } from "@tiltyard/engine";
import { Stop } from "@tiltyard/host";
import type { RoundSource, ScheduledMatch } from "../round.ts";
import type { Outcome, Stopped } from "../runner.ts";
import type { Lane } from "./lineup.ts";

/** Where a run's matches are played and recorded: on this machine, or on a queue's workers. */
export interface Venue {
  open(source: RoundSource): Promise<void>;
  /** How many matches of a lane may be in play at once. */
  room(lane: Lane): number;
  play(match: ScheduledMatch, mayShowSeed: () => boolean): Promise<Outcome>;
  close(): Promise<void>;
}

export const INTERRUPTED: Stopped = { cause: "interrupted", message: "Interrupted." };

/** Whatever goes wrong around a match is no agent's fault. */
export function stoppedBy(error: unknown): Stopped {
  return { cause: error instanceof Stop ? error.kind : "host", message: messageOf(error) };
}
