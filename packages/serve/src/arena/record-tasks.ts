import { type AnyGame, type Line, logOf, replayLog } from "@tiltyard/engine";
import { summarize } from "@tiltyard/store";
import { readLadders } from "./ladder.ts";

/** The work on an arena's records that could delay its matches, and so runs on threads. */
export const RECORD_TASKS = {
  summary: (lines: Line[], game: AnyGame) =>
    summarize(replayLog(game, logOf(lines)).referee, lines),
  ladders: readLadders,
};
