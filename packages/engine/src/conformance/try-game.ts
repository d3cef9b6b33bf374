import { at } from "../at.ts";
import { pick, seededChance } from "../chance.ts";
import type { AnyGame } from "../game.ts";
import { GameFault } from "../guard.ts";
import { InputError } from "../input-error.ts";
import { figuresOf, luckOf } from "../judging.ts";
import { seededOpening } from "../opening.ts";
import type { GameOptions } from "../options.ts";
import { startMatch } from "../referee.ts";

/** Trials continue until either is reached, so a slow game is tried as quickly as a short one. */
const MOST = { matches: 20, moves: 1000 };

/** Plays a match of random moves, and gives their number. In a `resigning` one a seat leaves early. */
function trial(
  game: AnyGame,
  options: GameOptions,
  seats: number,
  seed: string,
  resigning: boolean,
): number {
  const agents = Array.from({ length: seats }, () => ({ name: "random", spec: "bot:random" }));
  const opening = seededOpening(game, options, seats, seed);
  const terms = { id: "", options, seed, salt: "", agents, talk: true, opening };
  const referee = startMatch(game, terms, () => {});
  const random = seededChance(seed)("trial");
  game.rules(options, seats);
  if (resigning) referee.forfeit([random.int(seats)], "resigned");
  let moves = 0;
  for (; !referee.result; moves++) {
    const seat = at(referee.toMove, 0);
    referee.board(seat);
    referee.move(seat, { move: pick(random, referee.seatView(seat).legal), say: "Hello" });
  }
  referee.board(null);
  luckOf(referee);
  figuresOf(referee);
  for (const state of [referee.start, referee.state]) game.draw?.(game.view(state, null));
  return moves;
}

const tried = new WeakMap<AnyGame, Set<string>>();

/**
 * Refuses a plug-in that fails in a few random matches, before anything is spent on it. It looks
 * only for what would spoil a result; `checkGame` is the thorough test.
 */
export function tryGame(game: AnyGame, options: GameOptions, seats: number): void {
  if (!game.plugIn) return;
  const passed = tried.get(game) ?? new Set();
  const key = JSON.stringify([options, seats]);
  if (passed.has(key)) return;
  try {
    // A copy, in case the game changes it.
    const own = structuredClone(options);
    for (let match = 1, moves = 0; match <= MOST.matches && moves < MOST.moves; match++) {
      moves += trial(game, own, seats, String(match), false);
    }
    trial(game, own, seats, "0", true);
  } catch (error) {
    const fault = error instanceof GameFault ? error.fault : `it threw ${error}`;
    throw new InputError(
      `The game ${game.name} fails in a trial with random moves: ${fault.replace(/\.$/, "")}. See "tiltyard games --check".`,
      { cause: error },
    );
  }
  tried.set(game, passed.add(key));
}
