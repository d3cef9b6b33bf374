import { at, type Grade } from "@tiltyard/engine";
import { indexOfBest } from "./choice.ts";

/** Grades a move against the legal ones, by an estimate of what each is worth in the game's score. */
export function estimatedGrade(
  move: string,
  legal: readonly string[],
  worth: (move: string) => number,
  blunder: number,
): Grade {
  // The move comes first, so it wins a tie. It need not be among those listed.
  const moves = [move, ...legal.filter((other) => other !== move)];
  const worths = moves.map(worth);
  const best = indexOfBest(worths);
  const loss = at(worths, best) - at(worths, 0);
  return { loss, best: at(moves, best), blunder: loss >= blunder, estimate: true };
}
