// The words around a board. Models, people, training rows and cost estimates all get these.
import type { AnyGame } from "./game.ts";
import type { Result } from "./log.ts";
import { describeResult } from "./result.ts";

/** What a reader sees of a match. The names are those of the MCP tools. */
interface Shown {
  /** Null for a spectator. */
  seat: number | null;
  board: string;
  legal_moves: readonly string[];
  result?: Result;
}

type Wording = Pick<AnyGame, "listMoves" | "seatName">;

/** A space takes fewer tokens than a comma, and is enough between moves of one word. */
function listMoves(legal: readonly string[]): string {
  return legal.join(legal.some((move) => move.includes(" ")) ? ", " : " ");
}

/** The board with the legal moves or the result: enough to move from. */
export function boardText(game: Wording, { seat: own, board, legal_moves, result }: Shown): string {
  const name = (seat: number) =>
    `${game.seatName?.(seat) ?? `seat ${seat}`}${seat === own ? " [you]" : ""}`;
  if (result) return `${board}\n${describeResult(result, name)}`;
  if (legal_moves.length === 0) return board;
  return `${board}\nLegal moves: ${game.listMoves?.(legal_moves) ?? listMoves(legal_moves)}`;
}

/** Every move is spelled out, whatever the game's own list: a short form may be what misled. */
export function refusalText(
  reason: string,
  legal: readonly string[],
  attemptsLeft: number,
): string {
  if (attemptsLeft === 0) return `${reason} That was your last attempt: you forfeit.`;
  return `${reason} Legal moves: ${legal.join(", ")}. Attempts left this turn: ${attemptsLeft}.`;
}
