import { at } from "../at.ts";
import { pick, seededChance } from "../chance.ts";
import type { AnyGame } from "../game.ts";
import { InputError } from "../input-error.ts";
import { figuresOf, luckOf } from "../judging.ts";
import { seededOpening } from "../opening.ts";
import { type GameOptions, resolveOptions } from "../options.ts";
import { startMatch } from "../referee.ts";
import { repeatsWhenReloaded } from "./checks.ts";
import { declaresSecrets, hasSecret, keepsSecrets } from "./secrets.ts";
import type { Trace } from "./trace.ts";
import { failureOf, faultIn } from "./violation.ts";

/** Trials continue until either is reached, so a slow game is tried as quickly as a short one. */
const MOST = { matches: 20, moves: 1000 };

/** Plays a match of random moves. In a `resigning` one a seat leaves early. */
function trial(
  game: AnyGame,
  options: GameOptions,
  seats: number,
  seed: string,
  resigning: boolean,
): Trace {
  const agents = Array.from({ length: seats }, () => ({ name: "random", spec: "bot:random" }));
  const opening = seededOpening(game, options, seats, seed);
  const terms = { id: "", options, seed, salt: "", agents, talk: true, opening };
  const referee = startMatch(game, terms, () => {});
  const random = seededChance(seed)("trial");
  game.rules(options, seats);
  if (resigning) referee.forfeit([random.int(seats)], "resigned");
  while (!referee.result) {
    const seat = at(referee.toMove, 0);
    referee.board(seat);
    referee.move(seat, { move: pick(random, referee.seatView(seat).legal), say: "Hello" });
  }
  referee.board(null);
  luckOf(referee);
  figuresOf(referee);
  for (const state of [referee.start, referee.state]) game.draw?.(game.view(state, null));
  const { start, steps } = referee;
  const states = [start, ...steps.map(({ after }) => after)];
  const turns = steps.map(({ moves }) => [...moves]);
  return { game, options, seats, seed, longest: turns.length, states, turns };
}

function trials(game: AnyGame, options: GameOptions, seats: number): Trace[] {
  const traces: Trace[] = [];
  for (let match = 1, moves = 0; match <= MOST.matches && moves < MOST.moves; match++) {
    const trace = trial(game, options, seats, String(match), false);
    traces.push(trace);
    moves += trace.turns.flat().length;
  }
  return traces;
}

function checkSecrets(game: AnyGame, traces: readonly Trace[]): void {
  const checkEach = () => traces.forEach(keepsSecrets);
  if (game.chance || game.hidden) checkEach();
  // With nothing drawn and nothing hidden, a failure says that `imagine` is wrong, which leaks nothing.
  else if (failureOf("", checkEach)) return;
  if (!game.hidden) declaresSecrets(traces);
  else if (!traces.some(hasSecret)) {
    // An option may lay the cards face up, and a secret may need more seats than this match has.
    const tables = new Set([game.seats.min, game.seats.max]);
    declaresSecrets([...tables].flatMap((seats) => trials(game, resolveOptions(game), seats)));
  }
}

const tried = new WeakMap<AnyGame, Set<string>>();

/**
 * Refuses a plug-in that fails in a few random matches, before anything is spent on it. It looks
 * only for what would spoil a result or give away a secret; `checkGame` is the thorough test.
 */
export function tryGame(game: AnyGame, options: GameOptions, seats: number): void {
  if (!game.plugIn) return;
  const passed = tried.get(game) ?? new Set();
  const key = JSON.stringify([options, seats]);
  if (passed.has(key)) return;
  try {
    // A copy, in case the game changes it.
    const own = structuredClone(options);
    const traces = trials(game, own, seats);
    trial(game, own, seats, "0", true);
    traces.forEach(repeatsWhenReloaded);
    checkSecrets(game, traces);
  } catch (error) {
    throw new InputError(
      `The game ${game.name} fails in a trial with random moves: ${faultIn(error).replace(/\.$/, "")}. See "tiltyard games --check".`,
      { cause: error },
    );
  }
  tried.set(game, passed.add(key));
}
