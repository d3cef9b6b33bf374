import { at, type Parsed } from "@tiltyard/engine";
import { plain, spoken, withDigits } from "../common/spelling.ts";
import { ITEMS, offerOf } from "./instances.ts";
import { ACCEPT, turnsLeft, type View, WALK } from "./rules.ts";

const ITEM = `(${ITEMS.join("|")})s?`;
const NAMED = new RegExp(`^(\\d+) ?${ITEM}$`);
const KEYED = new RegExp(`${ITEM} ?[:=] ?(\\d+)`, "g");

/** Reads `1 0 2`, or `2 balls and 1 book`, where a kind that is not named is not kept. */
function readAmounts(view: View, typed: string): readonly number[] | undefined {
  if (/^(?:all|everything)$/.test(typed)) return view.pool;
  if (/^(?:none|nothing)$/.test(typed)) return ITEMS.map(() => 0);
  const text = withDigits(typed)
    .replace(/\ban? /g, "1 ")
    .replace(/\bno /g, "0 ")
    .replace(KEYED, "$2 $1");
  if (/^\d+([/-])\d+\1\d+$/.test(text)) return text.split(/[/-]/).map(Number);
  if (/^\d+(?:(?: ?, ?| )\d+){2}$/.test(text)) return text.split(/[ ,]+/).map(Number);
  const named = new Map<string, number>();
  for (const part of text.split(/,? and |, ?|(?<=[a-z]) (?=\d)/)) {
    const [, count, item] = NAMED.exec(part) ?? [];
    if (item === undefined || named.has(item)) return;
    named.set(item, Number(count));
  }
  return ITEMS.map((item) => named.get(item) ?? 0);
}

export function parse(view: View, text: string): Parsed {
  const lower = spoken(text);
  if (/^walks?(?:[ _-]?(?:away|out))?$/.test(lower)) return { move: WALK };
  if (/^(?:accept(?:s|ed|[ _](?:the |your )?(?:offer|deal))?|agreed?|deal)$/.test(lower)) {
    return view.offers.length > 0 ? { move: ACCEPT } : { refusal: "There is no offer to accept." };
  }
  // "offer 1 0 2" and bare numbers are refused, since they could as well mean what is given away.
  const amounts = /^(?:keep|take)(?::? |:|(?=[([]))(.+)$/.exec(lower)?.[1];
  const kept = amounts === undefined ? undefined : readAmounts(view, plain(amounts));
  if (!kept)
    return { refusal: "A move is accept, walk, or keep BOOKS HATS BALLS, such as keep 1 0 1." };
  if (turnsLeft(view) === 1) return { refusal: "This is the last move: accept or walk." };
  const over = kept.findIndex((count, kind) => count > at(view.pool, kind));
  if (over < 0) return { move: offerOf(kept) };
  return {
    refusal: `You cannot keep ${kept[over]} ${ITEMS[over]}s: the pool has ${view.pool[over]}.`,
  };
}
