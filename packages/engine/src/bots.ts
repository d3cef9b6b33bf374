import { at } from "./at.ts";
import { botChance, pick } from "./chance.ts";
import type { AnyGame, Bot, BotTurn } from "./game.ts";
import { named } from "./input-error.ts";
import type { Attempt } from "./lines.ts";
import { seededOpening } from "./opening.ts";
import type { GameOptions } from "./options.ts";
import type { SeatView } from "./read-move.ts";
import type { Referee } from "./referee.ts";
import { startMatch } from "./referee.ts";

export function randomBot({ legal, random }: BotTurn<unknown>): string {
  return pick(random, legal);
}

/** A bot in one seat of one match. The same turn and view always give the same move. */
type SeatedBot = (turn: number, seatView: SeatView) => Attempt;

export function seatBot(game: AnyGame, name: string, seed: string, seat: number): SeatedBot {
  const found = Object.hasOwn(game.bots, name) ? game.bots[name] : undefined;
  const bot = (found ?? named(`${game.name} bot`, name, game.bots)[1]) as Bot<unknown>;
  const chance = botChance(seed, seat);
  return (turn, { view, legal }) => {
    const choice = bot({ view, legal, random: chance(turn) });
    return typeof choice === "string" ? { move: choice } : choice;
  };
}

/** Plays a match to its end with a named bot in every seat. */
export function playBots(referee: Referee, names: readonly string[]): void {
  const bots = names.map((name, seat) => seatBot(referee.game, name, referee.header.seed, seat));
  while (!referee.result) {
    const seat = at(referee.toMove, 0);
    referee.move(seat, at(bots, seat)(referee.turn(seat), referee.seatView(seat)));
  }
}

/** One match between bots, from the opening that a rated match on this seed gets. */
export function playOnSeed(
  game: AnyGame,
  options: GameOptions,
  seed: string,
  bots: readonly string[],
  opening = seededOpening(game, options, bots.length, seed),
): Referee {
  const agents = bots.map((name) => ({ name, spec: `bot:${name}` }));
  const terms = { id: "", options, seed, salt: "", agents, talk: true, opening };
  const referee = startMatch(game, terms, () => {});
  playBots(referee, bots);
  return referee;
}
