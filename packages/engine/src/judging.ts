// What a game's judge adds to the standings. A judge may be slow, so the referee never calls it.
import { checkNumbers, GameFault } from "./guard.ts";
import type { Referee } from "./referee.ts";
import { botName } from "./spec.ts";

/** Each seat's luck in a finished match, in a game that measures it. */
export function luckOf({ game, header, start, steps }: Referee): number[] | undefined {
  if (!game.judge?.luck) return;
  // A bot's known strategy says nothing of the moves that an opening made for it.
  const bots = header.agents.map((agent) => (header.opening?.length ? null : botName(agent)));
  const luck = game.judge.luck({ start, steps, bots });
  checkNumbers(game, "judge.luck", luck, bots.length);
  return luck;
}

/** The judge's figures about a finished match, if it gives any. */
export function figuresOf({ game, state }: Referee): Record<string, number> | undefined {
  const figures = game.judge?.figures?.(state);
  for (const [name, value] of figures ? Object.entries(figures) : []) {
    if (Number.isFinite(value)) continue;
    throw new GameFault(game, `judge.figures gave ${value} for ${name}, not a finite number`);
  }
  return figures;
}
