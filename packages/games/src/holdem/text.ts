import { at } from "@tiltyard/engine";
import { sum } from "../common/numbers.ts";
import { counted, seatName, signed } from "../common/words.ts";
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

function moves(street: string, reader: number | null): string {
  return street.replace(/(?<=^|, )\d/g, (seat) => seatName(Number(seat), reader));
}

function story(last: Ended, reader: number | null): string {
  const shown = last.cards.flatMap((cards, seat) =>
    cards ? `${seatName(seat, reader)} ${cards.join(" ")} (${last.made[seat]})` : [],
  );
  const payoffs = last.payoffs.flatMap((chips, seat) =>
    chips === 0 ? [] : `${seatName(seat, reader)} ${signed(chips)}`,
  );
  const parts = [
    last.betting.map((street) => moves(street, reader)).join(" / "),
    last.board.length > 0 && `board ${last.board.join(" ")}`,
    shown.length > 0 && `shown: ${shown.join(", ")}`,
    payoffs.join(", ") || "split pot",
  ];
  return `${parts.filter(Boolean).join("; ")}.`;
}

function seatLine(view: View, hand: HandView, seat: number): string {
  const labels = [
    seat === view.seat && "you",
    seat === hand.button && "button",
    seat === hand.bigBlind && "big blind",
  ].filter(Boolean);
  const name = `Seat ${seat}${labels.length > 0 ? ` (${labels.join(", ")})` : ""}`;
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
  const lines = last ? [`Last hand: ${story(last, seat)}`] : [];
  if (!hand) {
    const totals = view.totals.map(
      (total, owner) =>
        `${seatName(owner, seat)} ${signed(total)}${view.forfeited.includes(owner) ? " (forfeited)" : ""}`,
    );
    return [...lines, `The match is over. Totals: ${totals.join(", ")}.`].join("\n");
  }
  const own = seat === null ? "" : ` Your cards: ${hand.cards[seat]?.join(" ")}.`;
  const board = hand.board.join(" ") || "none yet";
  lines.push(
    `Hand ${hand.number} of ${view.options.hands}.${own} Board: ${board}. Pot: ${sum(hand.stakes)}.`,
  );
  lines.push(...hand.stacks.map((_, owner) => seatLine(view, hand, owner)));
  lines.push(
    ...hand.betting.map(
      (street, index) => `${STREETS[index]}: ${moves(street, seat) || "no move yet"}.`,
    ),
  );
  return [...lines, choices(hand, seat)].join("\n");
}
