import { messageOf, type StoppedLine } from "@tiltyard/engine";
import { type Budget, type HostOptions, Stop } from "@tiltyard/host";
import type { RunWriter } from "@tiltyard/store";
import type { PlayedMatch, RoundSource, ScheduledMatch } from "../round.ts";
import type { Lineup, MatchKind } from "./lineup.ts";

export type Stopped = Omit<StoppedLine, "type">;

/** How a scheduled match ended: with a result, unfinished, or skipped as outside agents were absent. */
export type Outcome = PlayedMatch | { stopped: Stopped } | { absent: string[] };

/** Plays a run's matches and records them in its folder: on this machine, or on workers. */
export interface Executor {
  open(source: RoundSource): Promise<void>;
  /** How many matches of a kind may be in play at once. */
  capacity(kind: MatchKind): number;
  play(match: ScheduledMatch, mayShowSeed: () => boolean): Promise<Outcome>;
  close(): Promise<void>;
}

/** What an executor is given of an open run. */
export interface RunContext {
  lineup: Lineup;
  writer: RunWriter;
  budget: Budget;
  /** Leaves every match in play unfinished. */
  signal: AbortSignal;
  concurrency?: number;
  notify?: HostOptions["notify"];
}

/**
 * Connects to other machines, which seat agents from their own configs. It is called before the
 * run's folder is opened, so that nothing is written if they cannot be reached.
 */
export type Workers = (
  notify?: HostOptions["notify"],
) => Promise<{ executor(run: RunContext): Executor; close(): void }>;

export const INTERRUPTED: Stopped = { cause: "interrupted", message: "Interrupted." };

/** An error around a match is no agent's fault. */
export function stoppedBy(error: unknown): Stopped {
  return { cause: error instanceof Stop ? error.kind : "host", message: messageOf(error) };
}
