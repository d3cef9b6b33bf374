import { publicName } from "@tiltyard/arena";
import { type AnyGame, at, InputError, oneLine } from "@tiltyard/engine";
import { chess } from "@tiltyard/games";
import { gameOfLog } from "@tiltyard/host";
import {
  type MatchGrades,
  type MoveGrade,
  readGrades,
  type StoredLog,
  withLog,
} from "@tiltyard/store";
import { logsAt } from "@tiltyard/tournament";
import { type Grader, judgeGrader } from "../grading/grader.ts";
import { gradeMoves } from "../grading/match-grades.ts";
import type { Chat } from "./chat.ts";
import {
  allows,
  failedFilter,
  fitsGrade,
  type Grade,
  isFiltered,
  type RowFilter,
  usesGrades,
} from "./filter.ts";
import type { Reason, RowCounts } from "./row-counts.ts";
import { type Sources, uniqueMatches } from "./rows.ts";
import { type Decision, decisionsOf, type Example } from "./training.ts";

export interface DatasetOptions {
  format: "jsonl" | "sft" | "dpo";
  games?: readonly AnyGame[];
  only?: RowFilter;
  reply?: "tool" | "text";
  constrain?: boolean;
}

function keyOf({ seat, turn, move }: Pick<Example, "seat" | "turn" | "move">): string {
  return `${seat} ${turn} ${move}`;
}

function byMove(moves: readonly MoveGrade[]): Map<string, Grade | null> {
  return new Map(moves.map((move) => [keyOf(move), move.grade]));
}

/** The stored grades if they hold all these moves, and otherwise the judge's, which are not stored. */
async function gradesFor(
  decisions: readonly Decision[],
  game: AnyGame,
  log: StoredLog & { source: string },
  stored?: MatchGrades,
): Promise<Map<string, Grade | null>> {
  const known = byMove(stored?.moves ?? []);
  if (decisions.every(({ example }) => !example.accepted || known.has(keyOf(example))))
    return known;
  if (game === chess) {
    throw new InputError(`Chess is graded by an engine. First run: tiltyard grade ${log.source}`);
  }
  const grader = judgeGrader(game);
  if (!grader) {
    throw new InputError(`No judge grades the moves of ${game.name}. Choose others with --game.`);
  }
  const seats = new Set(decisions.map(({ example }) => example.seat));
  const grade: Grader["grade"] = (step, move) =>
    seats.has(move.seat) ? grader.grade(step, move) : null;
  return byMove(await gradeMoves(log, game, { ...grader, grade }));
}

/** A pair differs in the move alone, so that a trainer cannot tell its sides apart by their style. */
function rowOf(example: Example, chat: Chat, better?: Grade | null): object {
  const move = example.move ?? "";
  const { format, match, game, seat, agent, turn } = example;
  const origin = { format, match, game, seat, agent, turn };
  const { prompt, tools } = chat;
  if (!better) return { messages: [...prompt, chat.answer(move)], tools, ...origin };
  const [chosen, rejected] = [[chat.bare(better.best)], [chat.bare(move)]];
  return { prompt, chosen, rejected, tools, ...origin };
}

function checkNames(what: string, wanted: readonly string[] = [], seen: Set<string>): void {
  const missing = wanted.find((name) => ![...seen].some((one) => allows([name], one)));
  if (missing === undefined) return;
  const names = oneLine([...seen].join(", "), 400) || "none";
  throw new InputError(`No match has the ${what} "${oneLine(missing, 80)}". They have: ${names}.`);
}

/** Training data, a row at a time. Each move is added to `counts`, as kept or left out. */
export async function* datasetOf(
  sources: Sources,
  { format, games = [], only = {}, reply, constrain }: DatasetOptions,
  counts: RowCounts,
): AsyncGenerator<object> {
  // The tool's schema comes from the MCP server, which other formats need not load.
  const chats = format === "jsonl" ? undefined : await import("./chat.ts");
  const blunders = format === "dpo" && !usesGrades(only);
  const filter: RowFilter = blunders ? { ...only, grades: ["blunder"] } : only;
  const graded = usesGrades(filter);
  const seen = { games: new Set<string>(), agents: new Set<string>() };

  function reasonToLeaveOut(
    { example, legal }: Decision,
    grade?: Grade | null,
  ): Reason | undefined {
    if (!example.accepted && (chats || graded)) return "refused";
    if (graded && !grade) return "ungraded";
    if (grade && !fitsGrade(filter, grade)) return blunders ? "sound" : "grade";
    const better = format === "dpo" ? grade?.best : undefined;
    if (better === example.move) return "best";
    const isListed = (move?: string | null) => !move || legal.includes(move);
    if (constrain && ![example.move, better].every(isListed)) return "unlisted";
  }

  function* logsOf(source: string) {
    const grades = graded ? readGrades(source) : undefined;
    for (const log of logsAt(source)) yield { ...log, source, grades: grades?.get(log.id) };
  }

  for (const stored of uniqueMatches(sources, logsOf)) {
    const match = withLog(stored, (log) => {
      const { header } = log;
      seen.games.add(header.game);
      for (const { name } of header.agents) seen.agents.add(name);
      if (!allows(filter.games, header.game)) {
        const moves = log.lines.filter((line) => line.type === "move" && !line.opening);
        counts.leaveOut("game", moves.length);
        return;
      }
      const game = gameOfLog(header, games);
      return { header, game, decisions: decisionsOf(game, log) };
    });
    if (!match) continue;
    const { header, game, decisions } = match;
    const kept = decisions.filter(({ example }) => {
      const failed = failedFilter(filter, example);
      if (failed) counts.leaveOut(failed);
      return !failed;
    });
    const grades = graded ? await gradesFor(kept, game, stored, stored.grades) : undefined;
    const publicNames = header.agents.map(publicName);
    const chatOf = chats?.chatsOf(game, header, decisions, { reply, constrain });
    for (const decision of kept) {
      const { example } = decision;
      const grade = grades?.get(keyOf(example));
      const reason = reasonToLeaveOut(decision, grade);
      if (reason) {
        counts.leaveOut(reason);
        continue;
      }
      counts.keep(example.agent);
      // These rows are uploaded to trainers, and a name can hold a command or an address.
      const agent = at(publicNames, example.seat);
      const better = format === "dpo" ? grade : null;
      yield chatOf ? rowOf({ ...example, agent }, chatOf(decision), better) : example;
    }
  }
  checkNames("game", filter.games, seen.games);
  checkNames("agent", filter.agents, seen.agents);
  if (counts.rows > 0 || (format === "jsonl" && !isFiltered(only))) return;
  const fits = isFiltered(only) ? " that fits the filters" : "";
  const hint = blunders ? " --min-loss also pairs smaller errors." : "";
  const none = `There is no ${blunders ? "blunder" : "move"}${fits} to export.`;
  throw new InputError(none + counts.describeLeftOut() + hint);
}
