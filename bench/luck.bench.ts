// How many hands paired seeds and the judges' corrections save, and what the corrections cost.
import { type AnyGame, at, type GameOptions, named, type Play, seatBot } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { meanOf } from "@tiltyard/stats";
import { newMatch } from "../test/table.ts";
import { type Bench, milliseconds, type Row } from "./measure.ts";

const GAMES = Object.fromEntries(builtInGames.map((game) => [game.name, game]));

interface Case {
  name: string;
  /** The agent that is measured, then the others. */
  bots: string[];
  /** The bot whose name the judge is told. */
  known?: string;
  rounds: number;
  atLeast?: number;
}

const CASES: Case[] = [
  { name: "leduc", bots: ["noisy10", "noisy30"], rounds: 10_000, atLeast: 2.8 },
  {
    name: "leduc",
    bots: ["noisy30", "equilibrium"],
    known: "equilibrium",
    rounds: 5000,
    atLeast: 15,
  },
  { name: "leduc", bots: ["noisy10", "equilibrium"], known: "equilibrium", rounds: 3000 },
  { name: "leduc", bots: ["search", "greedy"], rounds: 3000 },
  { name: "holdem", bots: ["search", "search"], rounds: 300, atLeast: 4 },
  { name: "holdem", bots: ["search", "greedy"], rounds: 700, atLeast: 4 },
  { name: "holdem", bots: ["noisy10", "noisy30"], rounds: 500, atLeast: 4 },
  { name: "holdem", bots: ["greedy", "random"], rounds: 1500, atLeast: 4 },
  { name: "holdem", bots: ["search", ...new Array(5).fill("greedy")], rounds: 250, atLeast: 4 },
];

/** Bots on one seed would share their dice too, which flatters pairing. Models do not, so nor do these. */
function play(game: AnyGame, names: string[], seed: number, dice: number, options?: GameOptions) {
  const referee = newMatch(game, { names, seed, options });
  const bots = names.map((name, seat) => seatBot(game, name, `${seed} ${dice}`, seat));
  while (!referee.result) {
    const seat = at(referee.toMove, 0);
    referee.move(seat, at(bots, seat)(referee.turn(seat), referee.seatView(seat)));
  }
  return { start: referee.start, steps: referee.steps, scores: referee.result.scores };
}

function varianceOf(values: readonly number[]): number {
  const mean = meanOf(values);
  return meanOf(values.map((value) => (value - mean) ** 2));
}

function savings({ name, bots, known, rounds, atLeast }: Case): Row[] {
  const [, game] = named("game", name, GAMES);
  const played = Array.from({ length: rounds }, (_, seed) =>
    bots.map((_, seat) => {
      const names = bots.map((_, other) => at(bots, (other - seat + bots.length) % bots.length));
      const { start, steps, scores } = play(game, names, seed, seat);
      const told = names.map((bot) => (bot === known ? bot : null));
      const raw = at(scores, seat);
      return {
        raw,
        corrected: raw - at(game.judge?.luck?.({ start, steps, bots: told }) ?? [], seat),
      };
    }),
  );
  // The variance that a round's mean would have if its matches were dealt apart.
  const apart =
    meanOf(bots.map((_, seat) => varianceOf(played.map((round) => at(round, seat).raw)))) /
    bots.length;
  const saving = (score: "raw" | "corrected") =>
    apart / varianceOf(played.map((round) => meanOf(round.map((match) => match[score]))));
  const feature = `${name}, ${bots[0]} against ${bots.length > 2 ? `${bots.length - 1} × ` : ""}${bots[1]}`;
  const unit = "× fewer hands";
  return [
    { feature, through: `paired seeds, ${rounds} rounds`, value: saving("raw"), unit },
    {
      feature,
      through: `paired seeds and luck${known ? ", opponent known" : ""}`,
      value: saving("corrected"),
      unit,
      atLeast,
    },
  ];
}

async function cost(name: string, seats: number, hands: number): Promise<Row> {
  const [, game] = named("game", name, GAMES);
  const bots = new Array<string>(seats).fill("random");
  const plays = Array.from(
    { length: 50 },
    (_, seed): Play<unknown> => ({ ...play(game, bots, seed, 0, { hands }), bots }),
  );
  const all = await milliseconds(3, () => plays.map((match) => game.judge?.luck?.(match)));
  const through = `${seats} random bots, ${hands} hands`;
  return {
    feature: `${name}, judging luck`,
    through,
    value: all / plays.length,
    unit: "ms a match",
  };
}

const bench: Bench = async () => [
  ...CASES.flatMap(savings),
  await cost("leduc", 2, 10),
  await cost("leduc", 2, 100),
  await cost("holdem", 2, 12),
  await cost("holdem", 2, 120),
  await cost("holdem", 6, 12),
];

export default bench;
