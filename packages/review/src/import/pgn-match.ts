import {
  at,
  InputError,
  type Line,
  LogError,
  oneLine,
  type Referee,
  readMove,
  resolveOptions,
  startMatch,
} from "@tiltyard/engine";
import { chess, PGN_RESULTS, type PgnGame } from "@tiltyard/games";

/** The largest value of chess's `plies` option. */
const PLIES = 2000;
const NAME_LIMIT = 80;
const STANDARD = /^(?:|standard|chess|normal|classical|from position)$/i;
const WHITE_SCORES: Record<string, number> = { "1-0": 1, "0-1": 0, "1/2-1/2": 0.5 };

export interface PgnMatch {
  referee: Referee;
  lines: Line[];
}

/** Tags are found in any letter case. */
function tagOf({ tags }: PgnGame, wanted: string): string {
  const found = [...tags].find(([name]) => name.toLowerCase() === wanted.toLowerCase());
  return found?.[1].trim() ?? "";
}

function playerOf(game: PgnGame, side: "White" | "Black") {
  const given = oneLine(tagOf(game, side).normalize(), NAME_LIMIT);
  const name = given === "" || given === "?" ? side : given;
  return { name, spec: `pgn:${name}` };
}

/** None if the date is partly unknown, or is not in the calendar, as 2024.00.00 is not. */
function startedOf(game: PgnGame): string | undefined {
  const dates = ["UTCDate", "Date"].map((tag) => tagOf(game, tag).replaceAll(".", "-"));
  const times = [tagOf(game, "UTCTime"), "00:00:00"];
  return dates
    .flatMap((date) => times.map((time) => `${date}T${time}.000Z`))
    .find((text) => new Date(text).toJSON() === text);
}

function resultOf(game: PgnGame): string {
  const tag = tagOf(game, "Result").replaceAll("½", "1/2").replace("–", "-");
  const result = game.result ?? "*";
  if (!PGN_RESULTS.includes(tag) || tag === result) return result;
  const found = game.result ? `its moves end in ${result}` : "its moves break off with no result";
  throw new LogError(game.line, `its Result tag is ${tag}, but ${found}`);
}

function start(game: PgnGame, id: string, autodraw: boolean): PgnMatch {
  const lines: Line[] = [];
  const fen = tagOf(game, "FEN");
  try {
    const terms = {
      id,
      options: resolveOptions(chess, { plies: PLIES, autodraw, ...(fen && { fen }) }),
      seed: id,
      salt: id,
      agents: [playerOf(game, "White"), playerOf(game, "Black")],
      talk: false,
      started: startedOf(game),
      imported: Object.fromEntries(game.tags),
    };
    return { referee: startMatch(chess, terms, (added) => lines.push(...added)), lines };
  } catch (error) {
    throw error instanceof InputError ? new LogError(game.line, error.message) : error;
  }
}

/** Ends a game that the board did not end. Both seats leave together in a declared draw. */
function declare(game: PgnGame, referee: Referee, result: string): void {
  const termination = oneLine(tagOf(game, "Termination"), 200);
  const detail = /^(?:|normal)$/i.test(termination) ? undefined : termination;
  const late = /\btime (?:forfeit|out)|\bon time\b|\btimeout\b/i.test(termination);
  if (result === "1/2-1/2") referee.forfeit([0, 1], "resigned", detail);
  else referee.forfeit([result === "1-0" ? 1 : 0], late ? "timeout" : "resigned", detail);
}

function play(game: PgnGame, id: string, result: string, autodraw: boolean): PgnMatch {
  const match = start(game, id, autodraw);
  const { referee } = match;
  for (const { text, line, comment } of game.moves) {
    const shown = `"${oneLine(text, 40)}"`;
    if (referee.result) throw new LogError(line, `${shown} follows ${referee.result.ending}`);
    const seat = at(referee.toMove, 0);
    const parsed = readMove(chess, referee.seatView(seat), text);
    if ("refusal" in parsed) throw new LogError(line, `${shown} is refused. ${parsed.refusal}`);
    referee.move(seat, { move: parsed.move, note: comment });
  }
  if (result === "*") return match;
  if (!referee.result) declare(game, referee, result);
  if (referee.result?.scores[0] === WHITE_SCORES[result]) return match;
  throw new LogError(
    game.line,
    `its result is ${result}, but it ends in ${referee.result?.ending}`,
  );
}

/** Plays a game of PGN through the referee. Throws a LogError with the line of the PGN that is at fault. */
export function pgnMatch(game: PgnGame, id: string): PgnMatch {
  if (game.fault) throw new LogError(game.fault.line, game.fault.message);
  const variant = tagOf(game, "Variant");
  if (!STANDARD.test(variant)) {
    throw new LogError(game.line, `it is ${oneLine(variant, 40)}, and only standard chess is read`);
  }
  if (game.moves.length > PLIES) throw new LogError(game.line, `it has over ${PLIES} plies`);
  const result = resultOf(game);
  try {
    return play(game, id, result, true);
  } catch (error) {
    if (!(error instanceof LogError)) throw error;
    // Elsewhere a draw must be claimed, so the players may have played on.
    return play(game, id, result, false);
  }
}
