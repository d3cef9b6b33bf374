import { pick, seededChance } from "./chance.ts";
import type { AnyGame } from "./game.ts";
import type { GameOptions } from "./options.ts";

/** How often a turn is drawn before it is taken that every move ends the match. */
const TRIES = 20;

/**
 * The opening for a round, so that deterministic agents do not repeat one match. A game with chance
 * needs none. A game that supplies none gets one random move for each seat.
 */
export function seededOpening(
  game: AnyGame,
  options: GameOptions,
  seats: number,
  seed: string,
): string[] {
  if (game.chance) return [];
  const chance = seededChance(seed);
  const random = chance("opening");
  if (game.opening) return game.opening(options, seats, random);
  const opening: string[] = [];
  let state = game.setup(options, seats, chance);
  for (let tries = 0; opening.length < seats && tries < TRIES; tries++) {
    const moves = game
      .toAct(state)
      .map((seat) => ({ seat, move: pick(random, game.legalMoves(game.view(state, seat))) }));
    if (moves.length === 0) break;
    const after = game.apply(state, moves, chance);
    if (game.toAct(after).length === 0) continue;
    opening.push(...moves.map(({ move }) => move));
    state = after;
  }
  return opening;
}
