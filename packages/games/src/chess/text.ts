import { joined } from "../common/words.ts";
import { ranksOf } from "./fen.ts";
import { fieldsOf, mover, type Options, repeatingMoves, type State, type View } from "./rules.ts";

const SIDES = ["White", "Black"];

/** A count towards a draw is shown once it is this close, in plies. */
const NOTICE = 40;

// Every word here is paid for on every move, and a model knows how the pieces move.
export function rules({ plies, autodraw }: Options): string {
  return [
    "Chess. Seat 0 is White (capitals). Move in SAN or UCI.",
    "Automatic draws: stalemate,",
    ...(autodraw ? ["insufficient material, threefold repetition, fifty-move rule,"] : []),
    `${plies} plies in all.`,
  ].join(" ");
}

/** Numbers moves as a score sheet does, counting plies from 0. */
export function numbered(moves: readonly string[], firstPly: number): string[] {
  return moves.map((move, index) => {
    const ply = firstPly + index;
    if (ply % 2 === 0) return `${ply / 2 + 1}. ${move}`;
    return index === 0 ? `${(ply + 1) / 2}... ${move}` : move;
  });
}

/** How many plies the move number and the side to move stand for. */
export function plyOf(state: State): number {
  return 2 * (fieldsOf(state.fen).moveNumber - 1) + mover(state);
}

function drawNotices(state: State): string[] {
  const { quietPlies } = fieldsOf(state.fen);
  const repeating = repeatingMoves(state);
  const notices: string[] = [];
  if (repeating.length > 0) notices.push(`Draws by repetition: ${repeating.join(" ")}`);
  if (!state.playsOn && 100 - quietPlies <= NOTICE)
    notices.push(`Plies to the fifty-move draw: ${100 - quietPlies}`);
  if (state.pliesLeft <= NOTICE) notices.push(`Plies left: ${state.pliesLeft}`);
  return notices;
}

export function moveNumber({ state }: View): string {
  const ply = plyOf(state);
  return `${Math.floor(ply / 2) + 1}${ply % 2 ? "..." : "."}`;
}

export function text({ seat, state }: View): string {
  const lines = ranksOf(state.fen).map((rank, row) => `${8 - row} ${joined(rank, " ")}`);
  lines.push("  a b c d e f g h");
  const { recent } = state;
  if (recent.length > 0) {
    lines.push(`Last: ${numbered(recent, plyOf(state) - recent.length).join(" ")}`);
  }
  const you = seat === null ? "" : `You are ${SIDES[seat]}. `;
  if (state.ending) return [...lines, `${you}The match is over.`].join("\n");
  const { castling } = fieldsOf(state.fen);
  if (castling !== "-") lines.push(`Castling rights: ${castling}`);
  const turn = `${you}${SIDES[mover(state)]} to move${state.check ? ", in check" : ""}.`;
  return [...lines, ...drawNotices(state), turn].join("\n");
}
