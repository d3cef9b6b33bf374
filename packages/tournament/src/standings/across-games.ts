// Lists the games of a report side by side, and gives them equal weight in the overall table.
import { at } from "@tiltyard/engine";
import { listed } from "../wording.ts";
import type { AcrossGames, GameTable, Standing } from "./standings.ts";

/**
 * Takes each game's weight of evidence for each agent, and gives the factors that reduce an agent's
 * games to the weight of its least played one. None is above 1, so no evidence is made up.
 */
export function equalWeights(
  weights: readonly (readonly number[])[],
  isExempt: (agent: number) => boolean,
): number[][] {
  const least = (agent: number) => Math.min(...weights.map((game) => at(game, agent) || Infinity));
  return weights.map((game) =>
    game.map((weight, agent) => (weight > 0 && !isExempt(agent) ? least(agent) / weight : 1)),
  );
}

export function acrossGames(
  overall: readonly Standing[],
  tables: readonly GameTable[],
): AcrossGames[] {
  return overall.map(({ agent }) => {
    const results = tables.flatMap(({ game, scoring, scale, standings }) => {
      const row = standings.find((row) => row.agent === agent && row.seeds > 0);
      if (!row) return [];
      const { rank, rating, low, high, adjusted } = row;
      const byMean = scoring === "value" && !scale;
      return [[game, { rank, rating, low, high, ...(byMean && { adjusted }) }] as const];
    });
    return { agent, games: Object.fromEntries(results) };
  });
}

/** Names the agents whose overall rating rests on only some of the games. */
export function partlyRated(rows: readonly AcrossGames[]): string[] {
  const all = new Set(rows.flatMap(({ games }) => Object.keys(games))).size;
  const names = rows
    .filter(({ games }) => ![0, all].includes(Object.keys(games).length))
    .map(({ agent }) => agent);
  return names.length > 0 ? [`Rated on only some of the games: ${listed(names)}.`] : [];
}
