import { at } from "@tiltyard/engine";
import { counted, seatName, signed } from "../common/words.ts";
import { ANTE, BET_SIZES, mostAtStake, START } from "./betting.ts";
import type { HandView, Options, View } from "./rules.ts";

export function rules({ hands }: Options): string {
  const [small, large] = BET_SIZES;
  return [
    `Leduc poker, ${counted(hands, "hand")}. Your score is the chips you win or lose in all.`,
    `Each hand uses a fresh deck of six cards: J, Q, K in two suits (s, h). Both seats ante ${ANTE} and get one private card.`,
    "A betting round follows, then one shared board card, then a second round. One seat acts first in both; the seats take turns at that, hand by hand.",
    `A bet or a raise adds ${small} in round 1 and ${large} in round 2. A round allows one bet and one raise, and ends with a call or two checks.`,
    "A fold gives up the pot. At showdown a card that pairs the board wins, or else the higher card (K > Q > J); equal ranks split.",
    `A forfeit loses the most still possible, up to ${mostAtStake(START, 0)} a hand.`,
    "A move is one word: check or bet; facing a bet, fold, call or raise.",
  ].join("\n");
}

function rounds({ betting, first }: HandView, reader: number | null): string[] {
  return betting.map((moves) =>
    moves.map((move, index) => `${seatName((first + index) % 2, reader)} ${move}`).join(", "),
  );
}

function lastHand({ last, seat }: View): string[] {
  if (!last) return [];
  const shown = last.cards.flatMap((card, owner) =>
    card ? `${seatName(owner, seat)} ${card}` : [],
  );
  const winner = last.payoffs.findIndex((chips) => chips > 0);
  const parts = [
    rounds(last, seat).join(` / board ${last.board}: `),
    ...(shown.length > 0 ? [`shown: ${shown.join(", ")}`] : []),
    winner < 0 ? "split pot" : `${seatName(winner, seat)} won ${last.payoffs[winner]}`,
  ];
  return [`Last hand: ${parts.join("; ")}.`];
}

export function text(view: View): string {
  const { seat, hand } = view;
  const each = (entries: readonly unknown[]) =>
    entries.map((entry, owner) => `${seatName(owner, seat)} ${entry}`).join(", ");
  const lines = [...lastHand(view), `Totals: ${each(view.totals.map(signed))}.`];
  if (!hand) {
    const gone = view.forfeited.map((owner) => seatName(owner, seat)).join(" and ");
    return [...lines, gone ? `The match is over: ${gone} forfeited.` : "The match is over."].join(
      "\n",
    );
  }
  const own = seat === null ? "" : ` Your card: ${hand.cards[seat]}.`;
  lines.push(
    `Hand ${hand.number} of ${view.hands}.${own} Board: ${hand.board ?? "not dealt yet"}.`,
  );
  for (const [index, moves] of rounds(hand, seat).entries()) {
    lines.push(`Round ${index + 1}: ${moves || "no move yet"}.`);
  }
  const owed = at(hand.stakes, 1 - hand.toAct) - at(hand.stakes, hand.toAct);
  const price = owed > 0 ? `, ${owed} to call` : "";
  lines.push(`In the pot: ${each(hand.stakes)}. To act: ${seatName(hand.toAct, seat)}${price}.`);
  return lines.join("\n");
}
