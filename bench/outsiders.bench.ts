// Rates agents that are no kin of the levels, then has them play each other, and compares the two.
import { join } from "node:path";
import { at, named, searchBot, seededChance } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import type { GivenAgent } from "@tiltyard/host";
import { runTournament, type Standing } from "@tiltyard/tournament";
import type { View } from "../packages/games/src/connect4/rules.ts";
import { type Bench, inScratch, type Row } from "./measure.ts";

const games = Object.fromEntries(builtInGames.map((game) => [game.name, game]));
const [, connect4] = named("game", "connect4", games);

type Choose = (view: View, legal: readonly string[]) => string;

function agent(name: string, choose: Choose): GivenAgent {
  return { name, choose: ({ state, legal_moves }) => choose(state as View, legal_moves ?? []) };
}

function search(work: number): GivenAgent {
  const bot = searchBot(connect4, work);
  return agent(`search${work}`, (view, legal) => {
    const random = seededChance(view.state.moves)(`search ${work}`);
    return bot({ view, legal, random }) as string;
  });
}

/** Takes a win, blocks one if it `defends`, and otherwise plays its columns in a fixed order. */
function scripted(name: string, order: string, defends: boolean): GivenAgent {
  return agent(name, ({ seat, state }, legal) => {
    const wins = (disc: string) => (move: string) => {
      const column = Number(move) - 1;
      let row = 0;
      while (state.cells[row * 7 + column] !== ".") row++;
      const run = (right: number, up: number, step = 1): number => {
        const [x, y] = [column + right * step, row + up * step];
        const same = x >= 0 && x < 7 && state.cells[y * 7 + x] === disc;
        return same ? 1 + run(right, up, step + 1) : 0;
      };
      const line = (right: number, up: number) => run(right, up) + run(-right, -up) >= 3;
      return line(1, 0) || line(0, 1) || line(1, 1) || line(1, -1);
    };
    const [own, rival] = seat === 0 ? (["X", "O"] as const) : (["O", "X"] as const);
    const preferred = [...order].filter((move) => legal.includes(move));
    return (
      legal.find(wins(own)) ?? (defends ? legal.find(wins(rival)) : undefined) ?? at(preferred, 0)
    );
  });
}

const FIELDS = [
  {
    game: "connect4",
    precision: 100,
    rounds: 20,
    agents: [
      ...[200, 1500, 8000].map(search),
      scripted("centre", "4352617", true),
      scripted("leftmost", "1234567", true),
      scripted("reckless", "4352617", false),
    ],
  },
  {
    game: "chess",
    precision: 200,
    rounds: 8,
    agents: [600, 400, 250, 150].map(
      (weaken) => `weaken${weaken}=uci:stockfish?nodes=1000&weaken=${weaken}`,
    ),
  },
];

/** Each row's rating from the average of the rows. */
function centred(rows: readonly Standing[]) {
  const average = rows.reduce((sum, { rating }) => sum + rating, 0) / rows.length;
  return new Map(rows.map(({ agent, rating }) => [agent, rating - average]));
}

const rootMeanSquare = (values: readonly number[]) =>
  Math.hypot(...values) / Math.sqrt(values.length);

function compare({ game, agents, precision, rounds }: (typeof FIELDS)[number]): Promise<Row[]> {
  return inScratch(async (folder) => {
    const common = { games: [game], agents, seed: "outsiders", jobs: 1 };
    const rated = await runTournament({
      ...common,
      levels: true,
      precision,
      out: join(folder, "a"),
    });
    const met = await runTournament({ ...common, rounds, out: join(folder, "b") });
    if (rated.stopped ?? met.stopped) throw new Error((rated.stopped ?? met.stopped)?.message);
    const rows = rated.standings.filter(({ fixed }) => !fixed);
    const [onScale, direct] = [centred(rows), centred(met.standings)];
    const gap = (agent: string) => (onScale.get(agent) ?? 0) - (direct.get(agent) ?? 0);
    const scoreMisses = met.head_to_head.map(({ agent, opponent, wins, draws, losses }) => {
      const lead = (onScale.get(agent) ?? 0) - (onScale.get(opponent) ?? 0);
      return 100 * ((wins + draws / 2) / (wins + draws + losses) - 1 / (1 + 10 ** (-lead / 400)));
    });
    const feature = `Ratings of outsiders, ${game}`;
    const each = rows.map(({ agent, rating, low, high, matches, misfit }) => ({
      feature,
      through: `${agent}: ${Math.round(rating)} ±${Math.round((high - low) / 2)} in ${matches} matches${misfit ? ", misfit" : ""}`,
      value: gap(agent),
      unit: "Elo above its place among rivals",
    }));
    const noise = rootMeanSquare(met.standings.map(({ low, high }) => (high - low) / 2));
    const through = `against ${met.matches} matches among them, which give ±${Math.round(noise)}`;
    return [
      ...each,
      { feature, through, value: rootMeanSquare(each.map(({ value }) => value)), unit: "Elo, RMS" },
      {
        feature,
        through,
        value: rootMeanSquare(scoreMisses),
        unit: "points of a pair's score, RMS",
      },
    ];
  });
}

const bench: Bench = async () => {
  const rows: Row[] = [];
  for (const field of FIELDS) rows.push(...(await compare(field)));
  return rows;
};

export default bench;
