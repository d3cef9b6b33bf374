// Measures the bots of built-in games and writes each game's scale.ts.
// docs/methods/levels.md has the method.
// npx tsx scripts/measure-levels.ts [GAME...]
import { writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { type AnyGame, named, resolveOptions, type Scale } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { Z95 } from "@tiltyard/stats";
import { measureGap } from "../packages/tournament/src/scale/gap.ts";
import { measureScale } from "../packages/tournament/src/scale/measure.ts";

/** Half of each step's 95% interval, in Elo. Games whose matches cost little get a finer one. */
const PRECISION: Record<string, number> = { bargain: 20, leduc: 15 };
const USUAL_PRECISION = 30;

function measured(game: AnyGame): Scale {
  const options = resolveOptions(game);
  const wanted = PRECISION[game.name] ?? USUAL_PRECISION;
  const scale = measureScale(game, options, wanted, (pair, precision) => {
    const result = measureGap(game, options, pair, { precision });
    const gap = `${result.gap.toFixed(0)} ±${(Z95 * result.error).toFixed(0)}`;
    console.log(`${game.name}: ${pair[1]} over ${pair[0]} by ${gap} in ${result.rounds} rounds`);
    return result;
  });
  const { version = "0", ...shipped } = game.scale ?? {};
  const same = isDeepStrictEqual(shipped, scale);
  return { version: same ? version : String(Number(version) + 1), ...scale };
}

function sourceOf({ bots, ...head }: Scale): string {
  const fields = (record: object) =>
    Object.entries(record).map(([key, value]): string => {
      if (Array.isArray(value)) return `${key}: ${JSON.stringify(value).replaceAll(",", ", ")}`;
      if (typeof value !== "object") return `${key}: ${JSON.stringify(value)}`;
      return `${key}: { ${fields(value).join(", ")} }`;
    });
  return [
    "// Written by scripts/measure-levels.ts.",
    'import type { Scale } from "@tiltyard/engine";\n',
    "export const scale: Scale = {",
    ...fields(head).map((field) => `  ${field},`),
    "  bots: {",
    ...fields(bots).map((field) => `    ${field},`),
    "  },",
    "};\n",
  ].join("\n");
}

const byName = Object.fromEntries(builtInGames.map((game) => [game.name, game]));
const chosen = process.argv.slice(2).map((name) => named("game", name, byName)[1]);
for (const game of chosen.length > 0 ? chosen : builtInGames) {
  const file = new URL(`../packages/games/src/${game.name}/scale.ts`, import.meta.url);
  writeFileSync(file, sourceOf(measured(game)));
}
