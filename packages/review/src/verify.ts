import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  type AnyGame,
  InputError,
  type Log,
  LogError,
  parseLog,
  type Verification,
  verifyLog,
} from "@tiltyard/engine";
import { gameOfLog } from "@tiltyard/host";
import { isRun, type MatchSummary, type StoredLog, surveyRun } from "@tiltyard/store";
import { logsAt } from "@tiltyard/tournament";

export interface VerifyOptions {
  /** Games that are not built in. */
  games?: readonly AnyGame[];
  /** Also send the recorded model replies through the agent loop and the MCP server. */
  rerun?: boolean;
}

/** One log's verdict. A failure's `line` counts from the start of `file`. */
export type LogVerdict = Verification & { file: string; match?: string; calls?: number };

/** What an arena keeps in its data folder beside the folders of its logs. */
const ARENA_JOURNALS = ["ladder.jsonl", "spending.jsonl", "tokens.jsonl"];

/** A folder that is not a run stands for the logs and runs below it. */
function expand(path: string): string[] {
  if (isRun(path) || !statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const isArena = ["live", "tokens.jsonl"].some((name) => existsSync(join(path, name)));
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => !(isArena && ARENA_JOURNALS.includes(entry.name)))
    .filter((entry) => entry.isDirectory() || /\.jsonl$/i.test(entry.name))
    .map((entry) => join(path, entry.name))
    .sort()
    .flatMap(expand);
}

/** What the standings would be made from. A run whose logs cannot be read has nothing to compare. */
function indexedMatches(path: string, games?: readonly AnyGame[]): Map<string, MatchSummary> {
  try {
    const matches = isRun(path)
      ? surveyRun(path, (header) => gameOfLog(header, games)).run.matches
      : [];
    return new Map(matches.map((match) => [match.id, match]));
  } catch (error) {
    if (error instanceof InputError) return new Map();
    throw error;
  }
}

function agrees({ seats }: MatchSummary, { header, lines }: Log): boolean {
  const result = lines.findLast((line) => line.type === "result");
  if (!result || seats.length !== header.agents.length) return false;
  return seats.every(
    ({ agent, score, rank }, seat) =>
      agent === header.agents[seat]?.name &&
      score === result.scores[seat] &&
      rank === result.ranks[seat],
  );
}

async function check(
  log: Log,
  indexed: MatchSummary | undefined,
  options: VerifyOptions,
): Promise<Verification & { calls?: number }> {
  const game = gameOfLog(log.header, options.games);
  const verdict = verifyLog(game, log);
  if (verdict.status === "failed") return verdict;
  if (indexed && !agrees(indexed, log)) {
    const fault = "the run's index tells of this match otherwise; delete index.jsonl to rebuild it";
    return { status: "failed", line: 1, fault };
  }
  if (!options.rerun) return verdict;
  const { rerunLog } = await import("./rerun.ts");
  const again = await rerunLog(game, log);
  if (again.status === "same") return { ...verdict, calls: again.calls };
  return { status: "failed", line: again.line, fault: again.fault };
}

async function verdictOf(
  stored: StoredLog,
  indexed: MatchSummary | undefined,
  options: VerifyOptions,
): Promise<LogVerdict> {
  const { file, id: match, line: first } = stored;
  try {
    const verdict = await check(parseLog(stored.text), indexed, options);
    return {
      file,
      match,
      ...verdict,
      ...(verdict.status === "failed" && { line: first + verdict.line - 1 }),
    };
  } catch (error) {
    if (!(error instanceof LogError)) throw error;
    return { file, match, status: "failed", line: first + error.line - 1, fault: error.fault };
  }
}

/** Plays again every log at a path: a log, a run, or a folder of either. */
export async function* verifyPath(
  path: string,
  options: VerifyOptions = {},
): AsyncGenerator<LogVerdict> {
  const paths = expand(path);
  if (paths.length === 0) throw new InputError(`${path} holds no log.`);
  for (const file of paths) {
    const index = indexedMatches(file, options.games);
    try {
      for (const stored of logsAt(file)) {
        yield await verdictOf(stored, index.get(stored.id), options);
      }
    } catch (error) {
      if (!(error instanceof LogError)) throw error;
      yield { file, status: "failed", line: error.line, fault: error.fault };
    }
  }
}
