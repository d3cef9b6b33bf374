// Seats a game's levels beside the agents that are to be rated on its scale.
import { InputError, levelNames } from "@tiltyard/engine";
import { type Agent, type GameEntry, parseAgent } from "@tiltyard/host";
import { labelOf } from "@tiltyard/store";
import { ratingScale } from "../scale/rating-scale.ts";
import { botsOf } from "../schedule/adaptive-game.ts";
import type { FixedScale } from "../standings/standings.ts";

type Scales = Record<string, FixedScale>;

/** A level that is itself among the `agents` is rated like any other, and is not fixed. */
function scaleOf(
  { game, options, seats }: GameEntry,
  agents: readonly Agent[],
  notify?: (message: string) => void,
): FixedScale {
  const instead =
    'To compare agents with each other, run "tiltyard tournament" with the same game and an --agent for each.';
  const scale = seats === 2 ? ratingScale(game, options, notify) : undefined;
  if (!scale) {
    throw new InputError(
      `${game.name} has no fixed scale at ${seats} seats, since the reference bots are rated only in matches of two. ${instead}`,
    );
  }
  if (scale.changed.length > 0) {
    throw new InputError(
      `The scale of ${game.name} holds only for the default ${scale.changed.join(", ")}, with which its reference bots were rated. ${instead}`,
    );
  }
  const levels: FixedScale["levels"] = {};
  for (const bot of ["random", ...levelNames(game)]) {
    const [name, rated] = [`bot:${bot}`, scale.bots[bot]];
    if (!rated || agents.some((agent) => agent.name === name)) continue;
    levels[name] = { rating: rated.rating, error: rated.error };
  }
  const partners = scale.partners?.map((bot) => `bot:${bot}`);
  return { version: scale.version, levels, ...(partners && { partners }) };
}

/** The scales of these games, beside the `earlier` ones of the same run. */
export function scalesOf(
  games: readonly GameEntry[],
  agents: readonly Agent[],
  earlier: Scales = {},
  notify?: (message: string) => void,
): Scales {
  const scales = { ...earlier };
  for (const entry of games) {
    const name = labelOf(entry);
    const [was, now] = [earlier[name]?.version, scaleOf(entry, agents, notify)];
    if (was !== undefined && was !== now.version) {
      throw new InputError(
        `This run is on version ${was} of the scale of ${name}, which is now at ${now.version}. Choose another --out.`,
      );
    }
    scales[name] = now;
  }
  return scales;
}

/** The agents, and then the bots that the scales of these games bring. */
export function withLevels(
  agents: readonly Agent[],
  games: readonly GameEntry[],
  scales: Scales,
): Agent[] {
  const bots = new Set(games.flatMap((entry) => botsOf(scales[labelOf(entry)])));
  for (const { name } of agents) bots.delete(name);
  return [...agents, ...Array.from(bots, (bot) => parseAgent(bot))];
}
