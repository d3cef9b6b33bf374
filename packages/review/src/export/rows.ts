import { type AnyGame, replayLog } from "@tiltyard/engine";
import { gameOfLog } from "@tiltyard/host";
import { holdsResults, type MatchSummary, summarize, withLog } from "@tiltyard/store";
import { logsAt, readResults } from "../../../tournament/src/runs/reading.ts";
import { csvOf } from "./csv.ts";
import { examplesOf } from "./training.ts";

function summariesAt(path: string, games: readonly AnyGame[]): MatchSummary[] {
  if (holdsResults(path)) return readResults(path, games).matches;
  return [...logsAt(path)].flatMap((stored) =>
    withLog(stored, (log) => {
      const { referee } = replayLog(gameOfLog(log.header, games), log);
      return referee.result ? [summarize(referee, log.lines)] : [];
    }),
  );
}

/** A row for each seat of each finished match of a log, a run or an arena, in pieces. */
export function exportCsv(path: string, games: readonly AnyGame[] = []): Iterable<string> {
  return csvOf(summariesAt(path, games));
}

/** JSON Lines of prompt, reply, move and outcome, a match at a time. */
export function* exportTraining(path: string, games: readonly AnyGame[] = []): Generator<string> {
  for (const stored of logsAt(path)) {
    const examples = withLog(stored, (log) => examplesOf(gameOfLog(log.header, games), log));
    yield examples.map((example) => `${JSON.stringify(example)}\n`).join("");
  }
}
