import { Piece } from "../boards/chess/pieces.tsx";
import { LegalMoves } from "./legal-moves.tsx";
import { type GameControls, Options } from "./parts.tsx";

const PIECES: Record<string, string> = { Q: "Queen", R: "Rook", B: "Bishop", N: "Knight" };

export const chess: GameControls<unknown> = {
  // The board leaves a pawn's move to the last rank as a draft, such as `e8=`.
  Controls({ turn, seat }) {
    if (!turn.draft) {
      return (
        <details>
          <summary>Choose a piece and then a square, or a move from this list</summary>
          <LegalMoves turn={turn} />
        </details>
      );
    }
    const promote = (letter: string) =>
      turn.play(turn.legal.find((move) => move.startsWith(turn.draft + letter)) ?? "");
    return (
      <Options
        label="Promote the pawn to"
        options={Object.keys(PIECES)}
        choose={promote}
        text={(letter) => (
          <svg viewBox="0 0 100 100" width="48" role="img" aria-label={PIECES[letter]}>
            <Piece letter={seat === 0 ? letter : letter.toLowerCase()} />
          </svg>
        )}
      />
    );
  },
};
