import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  type AnyGame,
  type Header,
  InputError,
  type Log,
  LogError,
  parseLog,
  type Verification,
  verifyLog,
} from "@tiltyard/engine";
import { gameOfLog } from "@tiltyard/host";
import {
  ARENA_FILES,
  isArena,
  isRun,
  type MatchSummary,
  type StoredLog,
  scanArena,
  scanRun,
} from "@tiltyard/store";
import { logsAt } from "@tiltyard/tournament";

export interface VerifyOptions {
  /** Games that are not built in. */
  games?: readonly AnyGame[];
  /** Also send the recorded model replies through the agent loop and the MCP server. */
  rerun?: boolean;
}

/** One log's verdict. A failure's `line` counts from the start of `file`. */
export type LogVerdict = Verification & { file: string; match?: string; calls?: number };

type Indexed = ReadonlyMap<string, MatchSummary>;

/** What the standings would be made from. A run whose logs cannot be read has nothing to compare. */
function indexedMatches(path: string, games?: readonly AnyGame[]): Indexed {
  const gameOf = (header: Header) => gameOfLog(header, games);
  try {
    const { matches } = isRun(path)
      ? scanRun(path, gameOf).run
      : scanArena(path, gameOf, { onSkipped() {} }).arena;
    return new Map(matches.map((match) => [match.id, match]));
  } catch (error) {
    if (error instanceof InputError) return new Map();
    throw error;
  }
}

/** The logs and runs at or below a path, each with the index that should agree with it. */
function* expand(
  path: string,
  games?: readonly AnyGame[],
  outer?: Indexed,
): Generator<[path: string, index?: Indexed]> {
  if (isRun(path)) return yield [path, indexedMatches(path, games)];
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return yield [path, outer];
  const arena = isArena(path);
  const index = arena ? indexedMatches(path, games) : outer;
  const names = readdirSync(path, { withFileTypes: true })
    .filter((entry) => !(arena && ARENA_FILES.includes(entry.name)))
    .filter((entry) => entry.isDirectory() || /\.jsonl$/i.test(entry.name))
    .map(({ name }) => name);
  for (const name of names.sort()) yield* expand(join(path, name), games, index);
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
    const fault = "the folder's index disagrees with this log; delete index.jsonl to rebuild it";
    return { status: "failed", line: 1, fault };
  }
  if (!options.rerun) return verdict;
  const { rerunLog } = await import("./rerun.ts");
  const again = await rerunLog(game, log);
  if (again.status === "same") return { ...verdict, calls: again.calls };
  return { status: "failed", line: again.line, fault: `its moves verify, but ${again.fault}` };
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

/** Plays again every log at a path: a log, a run, an arena, or a folder of these. */
export async function* verifyPath(
  path: string,
  options: VerifyOptions = {},
): AsyncGenerator<LogVerdict> {
  let empty = true;
  for (const [file, index] of expand(path, options.games)) {
    empty = false;
    try {
      for (const stored of logsAt(file)) {
        yield await verdictOf(stored, index?.get(stored.id), options);
      }
    } catch (error) {
      if (!(error instanceof LogError)) throw error;
      yield { file, status: "failed", line: error.line, fault: error.fault };
    }
  }
  if (empty) throw new InputError(`${path} holds no log.`);
}
