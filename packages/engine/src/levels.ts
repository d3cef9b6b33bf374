import { pick, type Random } from "./chance.ts";
import type { AnyGame, Bot } from "./game.ts";

/** A way to choose a move, which is itself limited, and two more weaknesses on top of it. */
export interface Level<View> {
  /** It must choose among the `legal` that it is given, which may lack some moves. */
  bot: Bot<View>;
  /** The percentage of legal moves that it does not see, drawn again each turn. */
  overlookPercent: number;
  /** The percentage of turns in which it moves at random. */
  randomPercent: number;
}

function happens(random: Random, percent: number): boolean {
  return random.int(1000) < 10 * percent;
}

/** The moves that pass a test, or all of them if none does. */
function narrowed(moves: readonly string[], keep: (move: string) => boolean): readonly string[] {
  const kept = moves.filter(keep);
  return kept.length > 0 ? kept : moves;
}

/**
 * The bots `level1` upward, from the weakest. None plays a move that `isRepetitive` while it has another.
 * Their mistakes are random, so no line of play beats a level every time.
 */
export function levelBots<View>(
  levels: readonly Level<View>[],
  isRepetitive: (view: View, move: string) => boolean = () => false,
): Record<string, Bot<View>> {
  function botOf({ bot, overlookPercent, randomPercent }: Level<View>): Bot<View> {
    return ({ view, legal, random }) => {
      const allowed = narrowed(legal, (move) => !isRepetitive(view, move));
      if (happens(random, randomPercent)) return pick(random, allowed);
      return bot({
        view,
        legal: narrowed(allowed, () => !happens(random, overlookPercent)),
        random,
      });
    };
  }
  return Object.fromEntries(levels.map((level, index) => [`level${index + 1}`, botOf(level)]));
}

/** The names of a game's levels, from the weakest. */
export function levelNames({ bots }: Pick<AnyGame, "bots">): string[] {
  const names: string[] = [];
  while (Object.hasOwn(bots, `level${names.length + 1}`)) names.push(`level${names.length + 1}`);
  return names;
}
