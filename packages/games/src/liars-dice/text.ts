import { sum } from "../common/numbers.ts";
import { joined, seatName } from "../common/words.ts";
import type { Options, Showdown, View } from "./rules.ts";

export function rules({ dice, wild }: Options, seats: number): string {
  return [
    `Liar's Dice for ${seats} seats. Each starts with ${dice} ${dice === 1 ? "die" : "dice"} and sees only its own.`,
    "In turn, raise the bid or challenge it.",
    "A bid is COUNTxFACE: 3x4 claims at least three 4s among all seats' dice.",
    wild ? "6s are wild: they count as any face." : "No face is wild.",
    "A raise has a higher count and any face, or the same count and a higher face.",
    "liar challenges the last bid and shows all dice. If the bid holds, the challenger loses a die; if not, the bidder does.",
    "Then all roll again, and the loser opens. A seat with no dice is out. Outlast as many seats as you can.",
  ].join("\n");
}

type Namer = (seat: number) => string;

function showdown({ hands, bid, caller, found, loser }: Showdown, name: Namer): string {
  const [bidder, count, face] = bid;
  const shown = joined(hands, "; ", (hand, seat) => hand && `${name(seat)}: ${joined(hand, " ")}`);
  const challenge = `${name(caller)} challenged ${count}x${face} by ${name(bidder)}`;
  return `${challenge}; found ${found} (${shown}); ${name(loser)} lost a die.`;
}

function bidding(bids: View["bids"], name: Namer): string {
  return joined(bids, ", ", ([seat, count, face]) => `${name(seat)} bid ${count}x${face}`);
}

/** When a roll ends: the bids that the reader has not seen, and the showdown, which tells the last bid. */
export function recap({ bids, roll, turn }: View, after: View): string[] {
  if (after.roll === roll) return [];
  const name: Namer = (seat) => seatName(seat, after.seat);
  const { last } = after;
  const seen =
    turn === after.seat ? bids.length : bids.findLastIndex(([by]) => by === after.seat) + 1;
  const unseen = bids.slice(seen, last ? -1 : undefined);
  return [
    ...(unseen.length > 0 ? [`${bidding(unseen, name)}.`] : []),
    ...(last ? [showdown(last, name)] : []),
  ];
}

export function text(view: View): string {
  const { counts, bids, hand, turn } = view;
  const name: Namer = (seat) => seatName(seat, view.seat);
  const total = sum(counts);
  const last = view.last ? `Last roll: ${showdown(view.last, name)}\n` : "";
  const held = joined(
    counts,
    ", ",
    (count, seat) => `${name(seat)} ${seat === view.seat ? "have" : "has"} ${count}`,
  );
  const table = `${last}Dice left: ${held} (${total} in all)\n`;
  if (turn === null) return `${table}The match is over.`;
  const own = hand ? `Your dice: ${joined(hand, " ")}\n` : "";
  const next =
    turn === view.seat
      ? `Your turn. Any ${bids.length > 0 ? "raise" : "bid"} up to ${total}x6 is legal, listed or not.`
      : `Seat ${turn} is to move.`;
  return `${table}${own}Bids: ${bidding(bids, name) || "none"}\n${next}`;
}
