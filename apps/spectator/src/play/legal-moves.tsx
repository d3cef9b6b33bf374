import type { Turn } from "../boards/common/board.ts";

/** Moves that start with one word share a line under it. Those of a single word come first. */
function grouped(legal: readonly string[]): [verb: string, moves: string[]][] {
  const groups = new Map<string, string[]>([["", []]]);
  for (const move of legal) {
    const verb = move.slice(0, move.indexOf(" ") + 1);
    groups.set(verb, [...(groups.get(verb) ?? []), move]);
  }
  return [...groups].filter(([, moves]) => moves.length > 0);
}

/** A button for each legal move: the controls of a game that has none of its own. */
export function LegalMoves({ turn }: { turn: Turn }) {
  return (
    <div class="legal">
      {grouped(turn.legal).map(([verb, moves]) => (
        <p key={verb}>
          {verb && <span class="faint">{verb}</span>}
          {moves.map((move) => (
            <button key={move} type="button" aria-label={move} onClick={() => turn.play(move)}>
              {move.slice(verb.length)}
            </button>
          ))}
        </p>
      ))}
    </div>
  );
}
