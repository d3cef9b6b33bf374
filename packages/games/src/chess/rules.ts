import { at, outcomeScores } from "@tiltyard/engine";
import { DEFAULT_POSITION } from "chess.js";
import { z } from "zod";
import { Board, type Move, squareName, uci } from "./board.ts";
import { fenFault, ranksOf, wholeFen } from "./fen.ts";
import { listing, takeBoard } from "./listing.ts";

export const options = z.strictObject({
  fen: z
    .string()
    .max(120, { abort: true })
    .overwrite(wholeFen)
    .superRefine((fen, context) => {
      const fault = fenFault(fen);
      if (fault) context.addIssue(fault);
    })
    .default(DEFAULT_POSITION)
    .describe("The position to start from, as FEN"),
  plies: z
    .int()
    .min(1)
    .max(2000)
    .default(300)
    .describe("The match is drawn after this many moves of either side, 1 to 2000"),
  autodraw: z
    .boolean()
    .default(true)
    .describe("Whether repetition, the fifty-move rule and insufficient material end the match"),
});
export type Options = z.infer<typeof options>;

export interface State {
  fen: string;
  /** The earliest position that can still come again, as FEN. */
  anchor: string;
  /** The moves from `anchor` to `fen`, in UCI. */
  reversible: string[];
  /** The latest moves, in SAN. */
  recent: string[];
  /** The last move, in UCI. */
  last: string | null;
  check: boolean;
  pliesLeft: number;
  /** Set if the option `autodraw` is false. */
  playsOn?: true;
  /** Null until the match is over. */
  scores: number[] | null;
  ending: string | null;
}

/** Nothing is hidden, so a view is the state and whose it is. */
export interface View {
  seat: number | null;
  state: State;
}

const RECENT_PLIES = 6;

export function mover({ fen }: State): number {
  return fen.includes(" w ") ? 0 : 1;
}

export function fieldsOf(fen: string) {
  const [, , castling = "-", , quiet, number] = fen.split(" ");
  return { castling, quietPlies: Number(quiet), moveNumber: Number(number) };
}

/** How often the position has stood, found by taking the reversible moves back one by one. */
function occurrences({ fen, reversible }: Pick<State, "fen" | "reversible">): number {
  if (reversible.length < 4) return 1;
  const now = ranksOf(fen).join("");
  const earlier = [...now];
  const cell = (move: string, offset: number) =>
    8 * (8 - Number(move[offset + 1])) + move.charCodeAt(offset) - 97;
  let count = 1;
  for (const [back, move] of reversible.toReversed().entries()) {
    earlier[cell(move, 0)] = at(earlier, cell(move, 2));
    earlier[cell(move, 2)] = ".";
    if (back % 2 === 1 && earlier.every((piece, index) => piece === now[index])) count++;
  }
  return count;
}

type Position = Omit<State, "check" | "scores" | "ending">;

/** A mate stands even on the move that would otherwise draw. */
function endingOf(position: Position, board: Board): string | null {
  if (listing(position.fen, board).moves.length === 0) {
    return board.isCheck() ? "checkmate" : "stalemate";
  }
  if (!position.playsOn) {
    if (board.isInsufficientMaterial()) return "insufficient material";
    if (board.clock() >= 100) return "fifty-move rule";
    if (occurrences(position) >= 3) return "threefold repetition";
  }
  return position.pliesLeft === 0 ? "move cap" : null;
}

function judged(position: Position, board: Board): State {
  const ending = endingOf(position, board);
  const white = ending !== "checkmate" ? 0.5 : board.turn() === "w" ? 0 : 1;
  const scores = ending === null ? null : [white, 1 - white];
  // V8 is slow to spread an object into a larger one.
  return Object.assign(position, { check: board.isCheck(), scores, ending });
}

export function setup({ fen: given, plies, autodraw }: Options): State {
  const board = new Board(given);
  const fen = board.fen();
  const history = { anchor: fen, reversible: [], recent: [], last: null };
  return judged({ fen, ...history, pliesLeft: plies, ...(!autodraw && { playsOn: true }) }, board);
}

export function legalMoves({ state }: View): readonly string[] {
  return listing(state.fen).names;
}

/** The fields of a FEN for castling and en passant. */
function rightsOf(fen: string): string {
  const start = fen.indexOf(" ") + " w ".length;
  return fen.slice(start, fen.indexOf(" ", fen.indexOf(" ", start) + 1));
}

/** The position and its history once `board` has played `move` from `state`. */
function withHistory(state: State, board: Board, move: Move) {
  const fen = board.fen();
  // A position differs from all later ones once a right to castle or take en passant has lapsed.
  const rights = rightsOf(state.fen);
  const lasting = board.clock() === 0 || !rights.endsWith("-") || rights !== rightsOf(fen);
  if (lasting) return { fen, anchor: fen, reversible: [] };
  return { fen, anchor: state.anchor, reversible: [...state.reversible, uci(move)] };
}

export function play(state: State, name: string): State {
  const { moves, names } = listing(state.fen);
  const move = at(moves, names.indexOf(name));
  const board = takeBoard(state.fen);
  board.play(move);
  const recent = [...state.recent, name].slice(-RECENT_PLIES);
  const pliesLeft = state.pliesLeft - 1;
  const { fen, anchor, reversible } = withHistory(state, board, move);
  const position: Position = { fen, anchor, reversible, recent, last: uci(move), pliesLeft };
  if (state.playsOn) position.playsOn = true;
  return judged(position, board);
}

/** The legal moves that would bring a position about for the third time. */
export function repeatingMoves(state: State): string[] {
  if (state.playsOn || state.reversible.length < 7) return [];
  const { moves, names } = listing(state.fen);
  const board = new Board(state.fen);
  // In an earlier position that a move restores, its target was occupied and its origin was empty.
  const left = new Set(state.reversible.map((move) => move.slice(0, 2)));
  const entered = new Set(state.reversible.map((move) => move.slice(2)));
  return names.filter((_, index) => {
    const move = at(moves, index);
    if (!left.has(squareName(move.to)) || !entered.has(squareName(move.from))) return false;
    board.play(move);
    const repeats = occurrences(withHistory(state, board, move)) >= 3;
    board.takeBack();
    return repeats;
  });
}

export function remove(state: State, seats: readonly number[]): State {
  const scores = outcomeScores([0, 1].map((seat) => (seats.includes(seat) ? 0 : 1)));
  return { ...state, scores, ending: "forfeit" };
}
