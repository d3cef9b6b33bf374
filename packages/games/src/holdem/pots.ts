import { at } from "@tiltyard/engine";
import { sum } from "../common/numbers.ts";

interface Pot {
  chips: number;
  /** The seats that can win it. */
  seats: number[];
}

/**
 * The main pot, then the side pots. A bet that nobody called forms a last pot with one seat, which
 * is how it goes back. Chips above every contender's, which only a forfeit leaves, join the last.
 */
export function potsOf(stakes: readonly number[], contenders: readonly number[]): Pot[] {
  const levels = [...new Set(contenders.map((seat) => at(stakes, seat)))].sort(
    (low, high) => low - high,
  );
  return levels.map((level, index) => {
    const floor = levels[index - 1] ?? 0;
    const ceiling = index === levels.length - 1 ? Infinity : level;
    return {
      chips: sum(stakes, (stake) => Math.max(0, Math.min(stake, ceiling) - floor)),
      seats: contenders.filter((seat) => at(stakes, seat) >= level),
    };
  });
}

/** Adds even shares of whole chips to `totals`. Odd chips go to the first seats after the button. */
export function share(totals: number[], { chips, seats }: Pot, button: number): void {
  const place = (seat: number) => (seat > button ? seat : seat + totals.length);
  for (const [index, seat] of seats.toSorted((one, other) => place(one) - place(other)).entries()) {
    totals[seat] =
      at(totals, seat) + Math.floor(chips / seats.length) + Number(index < chips % seats.length);
  }
}

/** What each seat wins or loses when each pot goes to the lowest of `ranks` among its seats. */
export function payoffsOf(
  { stakes, button }: { stakes: readonly number[]; button: number },
  contenders: readonly number[],
  ranks: readonly number[],
): number[] {
  const payoffs = stakes.map((stake) => 0 - stake);
  for (const { chips, seats } of potsOf(stakes, contenders)) {
    const best = Math.min(...seats.map((seat) => at(ranks, seat)));
    share(payoffs, { chips, seats: seats.filter((seat) => ranks[seat] === best) }, button);
  }
  return payoffs;
}
