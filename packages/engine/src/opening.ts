import { at } from "./at.ts";
import { pick, seededChance } from "./chance.ts";
import type { AnyGame } from "./game.ts";
import type { GameOptions } from "./options.ts";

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
  while (opening.length < seats && game.toAct(state).length === 1) {
    const seat = at(game.toAct(state), 0);
    const move = pick(random, game.legalMoves(game.view(state, seat)));
    state = game.apply(state, [{ seat, move }], chance);
    if (game.toAct(state).length === 0) break;
    opening.push(move);
  }
  return opening;
}
