import { at, type Bot, levelBots } from "@tiltyard/engine";
import { bestOf } from "../common/choice.ts";
import { actionOf } from "./moves.ts";
import { plausibleActions } from "./search.ts";
import type { View } from "./state.ts";
import { sampleReplies, type Tactic, weigh } from "./tactics.ts";
import { withTaunt } from "./taunts.ts";

/** Listed loadouts that did well in trials. There are several, so that a foe cannot know the skills. */
const STRONG = [
  "leap hook ink",
  "hook leech ink",
  "dash hook leech",
  "jet crush ink",
  "dash sting spikes",
];

function level(
  tactic: Tactic,
  overlookPercent: number,
  randomPercent: number,
  loadouts: string[] = [],
) {
  const bot: Bot<View> = ({ view, legal, random }) => {
    if (view.turn === 1) {
      const merit = (move: string) => Number(loadouts.some((skills) => move.endsWith(skills)));
      return withTaunt(bestOf(random, legal, merit), view, random);
    }
    const seat = view.seat ?? 0;
    const seen = plausibleActions(view, seat).filter(({ move }) => legal.includes(move));
    const choices = seen.length > 0 ? seen : legal.map(actionOf);
    return withTaunt(tactic(view, seat, choices, random).move, view, random);
  };
  return { bot, overlookPercent, randomPercent };
}

/** No move is made three turns running, and a stance counts as the same move as any other stance. */
function repeats({ crabs, seat, turn }: View, move: string): boolean {
  const last = at(crabs, seat ?? 0).recent.slice(-2);
  if (turn === 1 || last.length < 2) return false;
  const isStance = (one: string) => actionOf(one).effect.returns > 0;
  return last.every((made) => made === move || (isStance(made) && isStance(move)));
}

export const levels = levelBots(
  [
    // How it chooses, the percentages of moves overlooked and of random moves, and the loadouts that it prefers.
    level(sampleReplies(1), 50, 84),
    level(sampleReplies(1), 50, 66),
    level(sampleReplies(1), 44, 48),
    level(sampleReplies(1), 35, 31),
    level(sampleReplies(2), 25, 18),
    level(sampleReplies(4), 16, 8),
    level(sampleReplies(8), 8, 2),
    level(weigh(1), 12, 4),
    level(weigh(1), 4, 1),
    level(weigh(3), 0.3, 0, STRONG),
  ],
  repeats,
);
