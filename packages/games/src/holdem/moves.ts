import type { Parsed } from "@tiltyard/engine";
import { sum } from "../common/numbers.ts";
import { inPlay, parseCheckOrFold } from "../common/poker.ts";
import { CANNOT_RAISE, raiseRange, type Table, toCall } from "./table.ts";
import type { View } from "./view.ts";

/** The total that raises by a share of the pot, as the pot would be after a call. */
export function potRaise(table: Table, share: number): number {
  return table.bet + Math.round(share * (sum(table.stakes) + toCall(table)));
}

/** Any amount in range can be played. The least, half the pot, the pot and all-in are listed. */
export function legalMoves(view: View): string[] {
  const table = inPlay(view);
  const moves = toCall(table) > 0 ? ["fold", "call"] : ["check"];
  const range = raiseRange(table);
  if (typeof range === "string") return moves;
  let listed = 0;
  for (const total of [range.min, potRaise(table, 0.5), potRaise(table, 1), range.max]) {
    if (total <= listed || total > range.max) continue;
    moves.push(`raise ${total}`);
    listed = total;
  }
  return moves;
}

const MOVE =
  /^(fold|check|call|bet|raise|all[ _-]?in|shove)s?(?: (to|by))?[ :]*\$?(\d+|\d{1,3}(?:,\d{3})+)?(?:\.0{0,2})?$/;

function parseCall(table: Table, amount: number | undefined): Parsed {
  const price = toCall(table);
  // A call may be named by what it adds or by what it comes to.
  if (amount !== undefined && amount !== price && amount !== table.bet) {
    return { refusal: `A call costs ${price}, not ${amount}. Give the word alone.` };
  }
  return { move: price > 0 ? "call" : "check" };
}

function parseRaise(table: Table, total: number | undefined): Parsed {
  const range = raiseRange(table);
  if (typeof range === "string") return { refusal: `You cannot raise: ${range}.` };
  if (total !== undefined && total >= range.min && total <= range.max)
    return { move: `raise ${total}` };
  const fault =
    total === undefined
      ? "A raise needs an amount"
      : `${total} is too ${total < range.min ? "little" : "much"}`;
  return {
    refusal: `${fault}: "raise N" makes your bet on this street N in all, from ${range.min} to ${range.max}.`,
  };
}

function parseAllIn(table: Table, amount: number | undefined): Parsed {
  const range = raiseRange(table);
  // With nobody to raise, or nothing to raise with, all-in and a call are the same move.
  if (range === CANNOT_RAISE.short || range === CANNOT_RAISE.alone) return parseCall(table, amount);
  if (typeof range === "string") return parseRaise(table, amount);
  if (amount === undefined || amount === range.max) return { move: `raise ${range.max}` };
  return { refusal: `All-in is a raise to ${range.max}, not ${amount}.` };
}

export function parse(view: View, text: string): Parsed {
  const table = inPlay(view);
  const spelled = text.toLowerCase().replace(/^(?:raise|go) (?=all)/, "");
  const [, word, preposition, digits] = MOVE.exec(spelled) ?? [];
  const amount = digits === undefined ? undefined : Number(digits.replaceAll(",", ""));
  if (word === "bet" || word === "raise") {
    return parseRaise(
      table,
      amount !== undefined && preposition === "by" ? table.bet + amount : amount,
    );
  }
  const bare = word === "fold" || word === "check";
  if (!word || preposition || (bare && digits)) {
    return { refusal: 'A move is fold, check, call, or "raise N" with a whole number of chips.' };
  }
  if (bare) return parseCheckOrFold(word, toCall(table));
  return word === "call" ? parseCall(table, amount) : parseAllIn(table, amount);
}
