import { randomBot } from "./bots.ts";
import type { Bot, Game } from "./game.ts";
import { levelBots } from "./levels.ts";
import { type Rules, searchBot } from "./search.ts";

const WORK = { greedy: 200, search: 8000 };

const LEVELS = [
  { work: 50, overlooks: 50, slips: 60 },
  { work: 100, overlooks: 40, slips: 40 },
  { work: 200, overlooks: 30, slips: 27 },
  { work: 350, overlooks: 22, slips: 17 },
  { work: 600, overlooks: 15, slips: 10 },
  { work: 1100, overlooks: 10, slips: 5 },
  { work: 2200, overlooks: 6, slips: 2 },
  { work: 4500, overlooks: 3, slips: 1 },
  { work: 9000, overlooks: 1, slips: 0.3 },
  { work: 20_000, overlooks: 0.3, slips: 0 },
];

/** The moves that the generic bot of this name applies to choose one, if there is such a bot. */
export function genericWork(bot: string): number | undefined {
  if (bot === "greedy" || bot === "search") return WORK[bot];
  return LEVELS.find((_, index) => bot === `level${index + 1}`)?.work;
}

/**
 * A game's own bots, and tree search for those that it lacks. It gets levels if two seats can play it,
 * unless it has its own `level1`.
 */
export function withGenericBots<State, View>(
  rules: Rules<State, View> & Pick<Game, "seats">,
  own: Record<string, Bot<View>> = {},
): Record<string, Bot<View>> {
  // A plug-in may lack `seats`, and is told so when it is loaded.
  const levels = own.level1 || rules.seats?.min > 2 ? [] : LEVELS;
  return {
    random: randomBot,
    greedy: searchBot(rules, WORK.greedy),
    search: searchBot(rules, WORK.search),
    ...levelBots(levels.map(({ work, ...flaws }) => ({ bot: searchBot(rules, work), ...flaws }))),
    ...own,
  };
}
