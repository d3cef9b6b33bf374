// Matches straight through the referee, for the tests and the benchmark of the games.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type AnyGame,
  at,
  type GameOptions,
  type Line,
  playBots,
  type Recorder,
  type Referee,
  resolveOptions,
  seededOpening,
  startMatch,
} from "@tiltyard/engine";

interface Table {
  options?: GameOptions;
  seed?: string | number;
  names?: readonly string[];
  opening?: string[];
  record?: Recorder;
}

export function newMatch(game: AnyGame, table: Table = {}): Referee {
  const { options, seed = 1, names = ["one", "two"], opening, record = () => {} } = table;
  const agents = names.map((name) => ({ name, spec: `bot:${name}` }));
  const terms = { id: `match-${seed}`, seed: String(seed), salt: "salt", talk: true, agents };
  return startMatch(game, { ...terms, options: resolveOptions(game, options), opening }, record);
}

/** Plays each move for the seat that is to act, and throws if one is refused. */
export function played(game: AnyGame, moves: Iterable<string>, table?: Table): Referee {
  const referee = newMatch(game, table);
  for (const move of moves) {
    const verdict = referee.move(at(referee.toMove, 0), { move });
    if ("refusal" in verdict) throw new Error(`${move} is refused. ${verdict.refusal}`);
  }
  return referee;
}

/** The lines of a match's log, which grow as its referee is given more moves. */
export function recorded(game: AnyGame, moves: Iterable<string>, table?: Table) {
  const lines: Line[] = [];
  const referee = played(game, moves, { ...table, record: (more) => lines.push(...more) });
  return { referee, lines };
}

/** A match as a round would have it, with the seed's opening. */
export function botMatch(game: AnyGame, names: readonly string[], seed: number): Referee {
  const opening = seededOpening(game, resolveOptions(game), names.length, String(seed));
  const referee = newMatch(game, { names, seed, opening });
  playBots(referee, names);
  return referee;
}

/** The mean scores of two bots. The first takes each seat in turn, and the other fills the rest. */
export function duel(game: AnyGame, one: string, other: string, rounds: number): [number, number] {
  const seats = game.seats.min;
  let [first, second] = [0, 0];
  for (let match = 0; match < rounds * seats; match++) {
    const own = match % seats;
    const names = new Array<string>(seats).fill(other).with(own, one);
    const scores = game.scores(botMatch(game, names, Math.floor(match / seats)).state);
    for (const [seat, score] of scores.entries()) {
      if (seat === own) first += score;
      else second += score / (seats - 1);
    }
  }
  return [first / (seats * rounds), second / (seats * rounds)];
}

/** A file of published results. */
export function referenceText(path: string): string {
  const folder = process.env.TILTYARD_REFERENCE;
  if (!folder) throw new Error("Set TILTYARD_REFERENCE to the folder of reference data.");
  return readFileSync(join(folder, path), "utf8").trim();
}
