import { at } from "@tiltyard/engine";
import { sum } from "../common/numbers.ts";
import { counted, joined, seatName, signed } from "../common/words.ts";
import { type Options, startingStack } from "./options.ts";
import type { Ended } from "./rules.ts";
import { raiseRange, STREETS, smallBlind, toCall } from "./table.ts";
import type { HandView, View } from "./view.ts";

export function rules(options: Options, seats: number): string {
  const { hands, blind, carry } = options;
  const stacks = Array.from({ length: seats }, (_, seat) => startingStack(options, seat));
  const chips =
    new Set(stacks).size === 1
      ? `${stacks[0]} chips each`
      : `${stacks.join(", ")} chips, from seat 0 up`;
  return [
    `No-limit Texas hold'em, ${seats} seats, ${counted(hands, "hand")}. Your score is the chips you win or lose in all.`,
    `Stacks start at ${chips}, and ${carry ? "carry over: a seat that goes broke is out" : "are reset for every hand"}. The blinds are ${smallBlind(blind)} and ${blind}, and move one seat each hand.`,
    "You get two private cards (Th is the ten of hearts). There is betting pre-flop, and again after the flop (3 board cards), the turn (1) and the river (1).",
    `${seats > 2 ? "Seats act in rising order, starting after the big blind pre-flop and after the button later. With two seats left in the match, the" : "The"} button posts the small blind, and acts first pre-flop and last afterwards.`,
    "At showdown the best five of your seven cards win: straight flush > four of a kind > full house > flush > straight > three of a kind > two pair > pair > high card. Ties split. An all-in seat wins from each opponent at most what it put in.",
    `Moves: check (if there is nothing to call), fold, call, or "raise N". N is your total bet on this street, not the increase; a first bet is also "raise N". Any whole N in the stated range is legal, listed or not.`,
    "A raise adds at least the big blind or the last full raise. An all-in may add less, but then does not reopen the betting for seats that have acted.",
    "A forfeit loses the most still possible, in this hand and all that are left.",
  ].join("\n");
}

/** Names the seat that each move of a street starts with. */
function moves(street: string, reader: number | null): string {
  let named = "";
  for (let start = 0; start < street.length; ) {
    const comma = street.indexOf(",", start);
    const next = comma < 0 ? street.length : comma + ", ".length;
    named += seatName(Number(street[start]), reader) + street.slice(start + 1, next);
    start = next;
  }
  return named;
}

function story(last: Ended, reader: number | null): string {
  const betting = last.betting.map((street) => moves(street, reader)).join(" / ");
  const board = joined(last.board, " ");
  const shown = joined(last.cards, ", ", (cards, seat) =>
    cards ? `${seatName(seat, reader)} ${joined(cards, " ")} (${last.made[seat]})` : "",
  );
  const payoffs = joined(last.payoffs, ", ", (chips, seat) =>
    chips === 0 ? "" : `${seatName(seat, reader)} ${signed(chips)}`,
  );
  const parts = [betting, board && `board ${board}`, shown && `shown: ${shown}`];
  return `${joined([...parts, payoffs || "split pot"], "; ")}.`;
}

function seatLine(view: View, hand: HandView, seat: number): string {
  const labels = joined(
    [
      seat === view.seat ? "you" : "",
      seat === hand.button ? "button" : "",
      seat === hand.bigBlind ? "big blind" : "",
    ],
    ", ",
  );
  const name = `Seat ${seat}${labels && ` (${labels})`}`;
  const stack = at(hand.stacks, seat);
  const stake = at(hand.stakes, seat);
  const total = `total ${signed(at(view.totals, seat))}`;
  if (view.forfeited.includes(seat)) return `${name}: forfeited; ${total}`;
  if (hand.folded[seat]) return `${name}: ${stack + stake > 0 ? "folded" : "broke"}; ${total}`;
  if (stack === 0) return `${name}: all-in for ${stake}; ${total}`;
  return `${name}: stack ${stack}, bet ${hand.bets[seat]}; ${total}`;
}

function choices(hand: HandView, reader: number | null): string {
  const price = toCall(hand);
  const turn = `To act: ${seatName(hand.toAct, reader)}${price > 0 ? `, ${price} to call` : ""}.`;
  if (hand.toAct !== reader) return turn;
  const range = raiseRange(hand);
  if (typeof range === "string") return `${turn} You cannot raise: ${range}.`;
  const amounts = range.min < range.max ? `${range.min} to ${range.max}` : range.max;
  return `${turn} "raise N" makes your bet on this street N in all: ${amounts} (all-in).`;
}

export function heading({ hand }: View): string {
  return hand ? `Hand ${hand.number}, ${at(STREETS, hand.betting.length - 1).toLowerCase()}` : "";
}

export function recap(before: View, { last, seat }: View): string[] {
  return last && last.number !== before.last?.number ? [story(last, seat)] : [];
}

export function text(view: View): string {
  const { seat, hand, last } = view;
  const before = last ? `Last hand: ${story(last, seat)}\n` : "";
  if (!hand) {
    const totals = view.totals.map(
      (total, owner) =>
        `${seatName(owner, seat)} ${signed(total)}${view.forfeited.includes(owner) ? " (forfeited)" : ""}`,
    );
    return `${before}The match is over. Totals: ${totals.join(", ")}.`;
  }
  const own = seat === null ? "" : ` Your cards: ${joined(hand.cards[seat] ?? [], " ")}.`;
  const board = joined(hand.board, " ") || "none yet";
  const deal = `Hand ${hand.number} of ${view.options.hands}.${own} Board: ${board}. Pot: ${sum(hand.stakes)}.`;
  const seats = joined(hand.stacks, "\n", (_, owner) => seatLine(view, hand, owner));
  const streets = joined(
    hand.betting,
    "\n",
    (street, index) => `${STREETS[index]}: ${moves(street, seat) || "no move yet"}.`,
  );
  return `${before}${deal}\n${seats}\n${streets}\n${choices(hand, seat)}`;
}
