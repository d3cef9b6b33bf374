import { spawnSync } from "node:child_process";
import { named } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { type Bench, CLI, inScratch, milliseconds, type Row } from "./measure.ts";
import { capped, drawGates, evened, fixedSize, playPool, type Setting } from "./simulated-gate.ts";

const GAMES = Object.fromEntries(builtInGames.map((game) => [game.name, game]));
const SLIPPING = { bot: "greedy", slips: true };

const CASES: (Omit<Setting, "game"> & { name: string; rounds: number; atMost?: number })[] = [
  { name: "leduc", bot: "noisy10", rounds: 5000, atMost: 1 / 5 },
  { name: "leduc", bot: "noisy30", opponent: "equilibrium", rounds: 2000, atMost: 1 / 5 },
  { name: "holdem", ...SLIPPING, rounds: 1000 },
  { name: "bargain", ...SLIPPING, rounds: 2000 },
  { name: "liars-dice", ...SLIPPING, rounds: 1000 },
  { name: "clash", ...SLIPPING, rounds: 500 },
  { name: "connect4", ...SLIPPING, rounds: 1000 },
  { name: "chess", ...SLIPPING, rounds: 100 },
];

function saving({ name, rounds, atMost, ...setting }: (typeof CASES)[number]): Row[] {
  const pool = playPool({ game: named("game", name, GAMES)[1], ...setting }, rounds);
  const fixed = fixedSize(pool);
  const against = setting.opponent ? ` against ${setting.opponent}` : "";
  const caps = pool.game.scoring === "payoff" ? [undefined, 10] : [undefined];
  const trials = pool.game.scoring === "outcome" ? 2000 : 500;
  return caps.map((cap) => {
    const { matches } = drawGates(evened(cap ? capped(pool, cap) : pool), trials);
    const how = `${name}${against}${cap ? `, cap of ${cap} margins` : ""}`;
    return {
      feature: "Gate, unchanged agent",
      through: `${how}: ${Math.round(matches)} matches for ${Math.round(fixed)}`,
      value: matches / fixed,
      unit: "of a fixed-size unpaired test",
      atMost,
    };
  });
}

/** Bots that differ in nothing pass at once, so a small margin is what makes the gate long. */
function timing(margin: number): Promise<Row> {
  return inScratch(async (cwd) => {
    const sides = ["--candidate", "bot:random", "--baseline", "bot:random"];
    const words = [CLI, "gate", "--game", "connect4", ...sides, "--margin", String(margin)];
    let matches = 0;
    const value = await milliseconds(3, () => {
      const flags = ["--max-rounds", "100000", "--json"];
      const { stdout } = spawnSync(process.execPath, [...words, ...flags], { cwd });
      matches = JSON.parse(String(stdout)).matches;
    });
    return { feature: "Gate", through: `command line, ${matches} bot matches`, value, unit: "ms" };
  });
}

const bench: Bench = async () => [
  ...CASES.flatMap(saving),
  await timing(0.15),
  await timing(0.001),
];

export default bench;
