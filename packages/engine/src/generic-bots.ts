import { randomBot } from "./bots.ts";
import type { Bot, Game } from "./game.ts";
import { levelBots } from "./levels.ts";
import { type Rules, searchBot } from "./search.ts";

const WORK = { greedy: 200, search: 8000 };

const LEVELS = [
  { work: 50, overlookPercent: 50, randomPercent: 60 },
  { work: 100, overlookPercent: 40, randomPercent: 40 },
  { work: 200, overlookPercent: 30, randomPercent: 27 },
  { work: 350, overlookPercent: 22, randomPercent: 17 },
  { work: 600, overlookPercent: 15, randomPercent: 10 },
  { work: 1100, overlookPercent: 10, randomPercent: 5 },
  { work: 2200, overlookPercent: 6, randomPercent: 2 },
  { work: 4500, overlookPercent: 3, randomPercent: 1 },
  { work: 9000, overlookPercent: 1, randomPercent: 0.3 },
  { work: 20_000, overlookPercent: 0.3, randomPercent: 0 },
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
