import { at, type Narration } from "@tiltyard/engine";
import { counted, seatName } from "../common/words.ts";
import {
  type Amounts,
  ITEMS,
  POOL_VALUE,
  RIVAL_JOINT_BEST,
  remainder,
  worth,
} from "./instances.ts";
import { mover, type Options, turnsLeft, type View } from "./rules.ts";

export function rules({ turns, pools }: Options): string {
  const rivals = pools === "rival" ? `, and any split at most ${RIVAL_JOINT_BEST} to both` : "";
  return [
    "Two seats split a pool of books, hats and balls, which they value differently and in secret.",
    `The whole pool is worth ${POOL_VALUE} to each${rivals}. Your score is the value of what you get; your partner's score does not matter to yours.`,
    "Seat 0 starts, and the seats take turns. The moves:",
    "keep BOOKS HATS BALLS: offer to keep that many yourself and give your partner the rest.",
    "accept: take your partner's latest offer, which ends the match.",
    "walk: end the match with 0 for both.",
    `There are at most ${turns} moves in all, and the last must be accept or walk.`,
    "You may say something with each move. Talk binds nobody and need not be true.",
  ].join("\n");
}

function itemised(items: Amounts): string {
  const parts = items.flatMap((count, kind) =>
    count === 0 ? [] : [counted(count, at(ITEMS, kind))],
  );
  return parts.join(", ") || "nothing";
}

function offerLine({ seat, pool, values }: View, kept: Amounts, proposer: number): string {
  const given = remainder(pool, kept);
  const own = seat === null ? null : values[seat];
  if (!own) return `Seat ${proposer} keeps ${itemised(kept)}; gives ${itemised(given)}`;
  if (proposer === seat)
    return `You asked for ${itemised(kept)} (worth ${worth(kept, own)} to you)`;
  return `Seat ${proposer} offered you ${itemised(given)} (worth ${worth(given, own)} to you)`;
}

/** Each move from the reader's side. The engine puts what was said with a move below its line. */
export function narrate(before: View, after: View): Narration[] {
  const seat = mover(before);
  const kept = after.offers[before.offers.length];
  const who = seat === after.seat ? "You" : `Seat ${seat}`;
  const ended = after.end?.how === "deal" ? `${who} accepted` : `${who} walked away`;
  if (after.end?.how === "forfeit") return [];
  return [
    { seat, text: `${before.offers.length + 1}. ${kept ? offerLine(before, kept, seat) : ended}` },
  ];
}

export function text(view: View): string {
  const { seat, pool, values, offers, end } = view;
  const name = (owner: number) => seatName(owner, seat);
  const lines = [`Pool: ${itemised(pool)}`];
  for (const [owner, own] of values.entries()) {
    const each = own?.map((value, kind) => `${ITEMS[kind]} ${value}`);
    if (each) lines.push(`Value of each to ${name(owner)}: ${each.join(", ")}`);
  }
  if (end) {
    const got = [0, 1].map((owner) => `${name(owner)} got ${itemised(at(end.shares, owner))}`);
    lines.push(`The match is over (${end.how}): ${got.join("; ")}.`);
  } else {
    const left = turnsLeft(view);
    const notice = { 1: " It is the last.", 2: " It is the last chance to offer." }[left] ?? "";
    lines.push(`Move ${offers.length + 1} of ${view.turns}, by ${name(mover(view))}.${notice}`);
  }
  return lines.join("\n");
}
