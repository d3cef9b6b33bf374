import { type AnyGame, replayLog } from "@tiltyard/engine";
import { gameOfLog } from "@tiltyard/host";
import {
  holdsResults,
  type MatchSummary,
  type StoredLog,
  summarize,
  withLog,
} from "@tiltyard/store";
import { logsAt, readResults } from "@tiltyard/tournament";
import { csvOf } from "./csv.ts";
import { examplesOf } from "./training.ts";

/** Each is a log, a run, an arena or `FOLDER/ID`. */
export type Sources = string | readonly string[];

/** What `read` finds in each source. A match that two of them hold is taken from the first. */
export function* eachOnce<Match extends { id: string }>(
  sources: Sources,
  read: (path: string) => Iterable<Match>,
): Generator<Match> {
  const paths = [sources].flat();
  const seen = new Set<string>();
  for (const path of paths) {
    for (const match of read(path)) {
      if (!seen.has(match.id)) yield match;
      if (paths.length > 1) seen.add(match.id);
    }
  }
}

export function logsIn(sources: Sources): Generator<StoredLog> {
  return eachOnce(sources, logsAt);
}

function summariesAt(path: string, games: readonly AnyGame[]): MatchSummary[] {
  if (holdsResults(path)) return readResults(path, games).matches;
  return [...logsAt(path)].flatMap((stored) =>
    withLog(stored, (log) => {
      const { referee } = replayLog(gameOfLog(log.header, games), log);
      return referee.result ? [summarize(referee, log.lines)] : [];
    }),
  );
}

/** A row for each seat of each finished match, in pieces. */
export function exportCsv(sources: Sources, games: readonly AnyGame[] = []): Iterable<string> {
  return csvOf([...eachOnce(sources, (path) => summariesAt(path, games))]);
}

/** JSON Lines of prompt, reply, move and outcome, a match at a time. */
export function* exportTraining(
  sources: Sources,
  games: readonly AnyGame[] = [],
): Generator<string> {
  for (const stored of logsIn(sources)) {
    const examples = withLog(stored, (log) => examplesOf(gameOfLog(log.header, games), log));
    yield examples.map((example) => `${JSON.stringify(example)}\n`).join("");
  }
}
