import { publicName } from "@tiltyard/arena";
import { type AgentIdentity, type AnyGame, replayLog } from "@tiltyard/engine";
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
export function* uniqueMatches<Match extends { id: string }>(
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
  return uniqueMatches(sources, logsAt);
}

function underPublicNames(matches: MatchSummary[], agents: readonly AgentIdentity[]) {
  const names = new Map(agents.map((agent) => [agent.name, publicName(agent)]));
  return matches.map((match) => ({
    ...match,
    seats: match.seats.map((seat) => ({ ...seat, agent: names.get(seat.agent) ?? seat.agent })),
  }));
}

function summariesAt(path: string, games: readonly AnyGame[], redact: boolean): MatchSummary[] {
  if (holdsResults(path)) {
    const { matches, agents } = readResults(path, games);
    return redact ? underPublicNames(matches, agents) : matches;
  }
  return [...logsAt(path)].flatMap((stored) =>
    withLog(stored, (log) => {
      const { referee } = replayLog(gameOfLog(log.header, games), log);
      const matches = referee.result ? [summarize(referee, log.lines)] : [];
      return redact ? underPublicNames(matches, log.header.agents) : matches;
    }),
  );
}

/** A row for each seat of each finished match, in pieces. With `redact`, under public names. */
export function exportCsv(
  sources: Sources,
  games: readonly AnyGame[] = [],
  redact = false,
): Iterable<string> {
  return csvOf([...uniqueMatches(sources, (path) => summariesAt(path, games, redact))]);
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
