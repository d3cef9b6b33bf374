// `createEnv` beside TextArena, PettingZoo, OpenSpiel and Kaggle's environments, by CPU time.
import { join } from "node:path";
import { at } from "@tiltyard/engine";
import { type Bench, median, type Row } from "./measure.ts";
import { PEERS } from "./peers/peers.ts";
import { withPrograms } from "./peers/program.ts";
import { python } from "./peers/python.ts";

const BURSTS = 5;

const NO_LIMIT = `universal_poker(betting=nolimit,bettingAbstraction=fchpa,blind=100 50,\
stack=10000 10000,firstPlayer=2 1 1 1,numRounds=4,numBoardCards=0 3 1 1,numHoleCards=2,numRanks=13)`;

/** Each library's names for a game of ours. Where there are several, the quickest counts. */
const SHARED: Record<string, Record<string, string[]>> = {
  connect4: {
    TextArena: ["ConnectFour-v0", "ConnectFour-v0-train"],
    PettingZoo: ["connect_four_v3"],
    OpenSpiel: ["connect_four"],
    Kaggle: ["connectx"],
  },
  chess: {
    TextArena: ["Chess-v0", "Chess-v0-train"],
    PettingZoo: ["chess_v6"],
    OpenSpiel: ["chess"],
    Kaggle: ["open_spiel_chess"],
  },
  holdem: {
    TextArena: ["Poker-v0", "Poker-v0-train"],
    PettingZoo: ["texas_holdem_no_limit_v6"],
    OpenSpiel: [NO_LIMIT],
    Kaggle: ["open_spiel_universal_poker"],
  },
  "liars-dice": {
    TextArena: ["LiarsDice-v0", "LiarsDice-v0-train"],
    OpenSpiel: ["liars_dice(numdice=5)"],
  },
  leduc: { PettingZoo: ["leduc_holdem_v4"], OpenSpiel: ["leduc_poker"] },
  bargain: { OpenSpiel: ["bargaining"], Kaggle: ["open_spiel_bargaining"] },
};

/** The programs take turns, so that a drift in the machine's speed hits all alike. */
function rowsOf(game: string, peers: Record<string, string[]>): Promise<Row[]> {
  return withPrograms(async (start) => {
    const entrant = (library: string, command: string[]) => ({
      library,
      program: start(command),
      rates: [] as number[],
    });
    const entrants = [
      entrant("createEnv", [process.execPath, join(PEERS, "create-env.mjs"), game]),
      ...Object.entries(peers).flatMap(([library, names]) =>
        names.map((name) => entrant(library, python("libraries.py", library, name))),
      ),
    ];
    for (let burst = 0; burst < BURSTS; burst++) {
      for (const { program, rates } of entrants) rates.push(await program.burst());
    }
    const rateOf = (library: string) =>
      Math.max(
        ...entrants.filter((one) => one.library === library).map((one) => median(one.rates)),
      );
    const feature = `${game}, self-play`;
    const rows: Row[] = ["createEnv", ...Object.keys(peers)].map((through) => ({
      feature,
      through,
      value: rateOf(through),
      unit: "moves for each CPU second",
    }));
    if (!peers.TextArena) return rows;
    const value = at(rows, 0).value / rateOf("TextArena");
    return [...rows, { feature, through: "createEnv", value, unit: "× TextArena", atLeast: 3 }];
  });
}

const bench: Bench = async () => {
  const rows: Row[] = [];
  for (const [game, peers] of Object.entries(SHARED)) rows.push(...(await rowsOf(game, peers)));
  return rows;
};

export default bench;
