import { at, type Bot, cached, outcomeScores, randomBot } from "@tiltyard/engine";
import { bestOf } from "../common/choice.ts";
import { normalised, sum } from "../common/numbers.ts";
import { gains, promised, racers, record, spell, stridesFor, type View } from "./rules.ts";

const longestFirst = ({ positions }: View) => stridesFor(positions.length).toReversed();

/** How likely a rival is to pick each stride: by its promise and its record, or else its habits. */
function forecast(view: View, seat: number): number[] {
  const strides = longestFirst(view);
  const free = view.history.filter((_, turn) => promised(view, seat, turn) === null);
  const habit = normalised(
    strides.map((stride) => stride / 9 + sum(free, (moves) => +(moves[seat]?.stride === stride))),
  );
  const due = promised(view, seat);
  if (due === null) return habit;
  const { kept, broken } = record(view, seat);
  const trust = (kept + 2) / (kept + 2.5 + 3 * broken);
  return strides.map((stride, index) => trust * +(stride === due) + (1 - trust) * at(habit, index));
}

/** A seat's likely score among `seats` from some positions. A lead counts for more as the end nears. */
function prospects(view: View, seats: number[], positions: readonly number[], me: number): number {
  const running = seats.map((seat) => at(positions, seat));
  const left = Math.min(
    (view.length - Math.max(...running)) / 2,
    view.turns - view.history.length - 1,
  );
  if (left <= 0) return at(outcomeScores(running), seats.indexOf(me));
  const ahead = (other: number) =>
    1 / (1 + Math.exp((other - at(positions, me)) / (1.5 * Math.sqrt(left))));
  return (sum(running, ahead) - 0.5) / (running.length - 1);
}

/** The expected prospects after a stride, over all that the rivals may pick. */
function meritOf(view: View): (stride: number) => number {
  const me = view.seat ?? 0;
  const strides = longestFirst(view);
  const seats = racers(view);
  const rivals = seats.filter((seat) => seat !== me);
  const forecasts = rivals.map((seat) => forecast(view, seat));
  // Strides that collide gain nothing, so many sets of picks lead to the same positions.
  const byGains = new Map<number, number>();
  function expected(picks: (number | undefined)[], index: number): number {
    const rival = rivals[index];
    if (rival === undefined) {
      const gained = gains(picks);
      const key = gained.reduce((digits, gain) => 10 * digits + gain);
      return cached(byGains, key, () => {
        const positions = gained.map((gain, seat) => gain + at(view.positions, seat));
        return prospects(view, seats, positions, me);
      });
    }
    return sum(
      at(forecasts, index),
      (chance, choice) => chance * expected(picks.with(rival, at(strides, choice)), index + 1),
    );
  }
  const merits = strides.map((stride) =>
    expected(
      view.positions.map((_, seat) => (seat === me ? stride : undefined)),
      0,
    ),
  );
  return (stride) => at(merits, strides.indexOf(stride));
}

/** Whether a rival is still in the bargain: it promises, has never lied, and lets others have a turn. */
function cooperates(view: View, seat: number): boolean {
  const turn = view.history.length;
  if (turn === 0) return true;
  const [latest, earlier] = [promised(view, seat), promised(view, seat, turn - 1)];
  const hogs = latest === earlier && latest === longestFirst(view)[0];
  return latest !== null && !hogs && record(view, seat).broken === 0;
}

/**
 * The bargain that bots offer: partners take turns at the longest strides, one stride for each of
 * them. Gives this seat's stride for the next turn, which is the longest if it has no partner.
 */
function nextShare(view: View): number {
  const partners = racers(view).filter((seat) => seat === view.seat || cooperates(view, seat));
  const place = partners.indexOf(view.seat ?? 0) + view.history.length;
  return at(longestFirst(view), place % partners.length);
}

/** Never promises, and always grabs the longest stride. */
const silent: Bot<View> = ({ view }) => String(at(longestFirst(view), 0));

/** Never promises, and picks the best reply to the others' promises and habits. */
const greedy: Bot<View> = ({ view, random }) =>
  String(bestOf(random, longestFirst(view), meritOf(view)));

/** Offers the bargain, and breaks its promise only to gain more than `temptation` in score. */
function bargainer(temptation: number): Bot<View> {
  return ({ view, random }) => {
    const merit = meritOf(view);
    const best = bestOf(random, longestFirst(view), merit);
    const due = promised(view, view.seat ?? 0);
    const bound = due !== null && merit(best) - merit(due) <= temptation;
    return spell({ stride: bound ? due : best, promise: nextShare(view) });
  };
}

export const bots = {
  random: randomBot,
  greedy,
  search: bargainer(0.25),
  silent,
  loyal: bargainer(Infinity),
};
