import type { Parsed } from "@tiltyard/engine";
import { sum } from "../common/numbers.ts";
import { plain, spoken, withDigits } from "../common/spelling.ts";
import { LIAR, lowestRank, rankOf, type View } from "./rules.ts";

const CHALLENGE = /^(?:(?:call )?(?:liar|lie|bluff|dudo)|call|(?:challenge|doubt)(?: it)?)$/;
const VERB = /^(?:bid|raise(?: to)?)[ :]*/;
const BIDS = [
  /^(\d+)(?: ?[x*,-] ?| | of | dice (?:showing|of) )(\d+)(?:'?s)?$/,
  /^(?:quantity|count)[ :=]*(\d+),? (?:face|value)[ :=]*(\d+)$/,
];

function parseBid(view: View, count: number, face: number): Parsed {
  const total = sum(view.counts);
  if (face < 1 || face > 6) return { refusal: `There is no face ${face}: write COUNTxFACE.` };
  if (count < 1 || count > total) return { refusal: `A bid's count runs from 1 to ${total}.` };
  const move = `${count}x${face}`;
  if (rankOf(count, face) >= lowestRank(view)) return { move };
  const standing = view.bids.at(-1)?.slice(1).join("x");
  return {
    refusal: `${move} does not beat ${standing}: bid more dice, or as many of a higher face.`,
  };
}

export function parse(view: View, text: string): Parsed {
  const lower = spoken(text);
  if (CHALLENGE.test(lower)) {
    return view.bids.length > 0 ? { move: LIAR } : { refusal: "There is no bid to challenge yet." };
  }
  const numbers = withDigits(plain(lower.replace(VERB, "")))
    .replace(/^an? /, "1 ")
    .replace(/\baces?$/, "1")
    .replace(/\bdeuces?$/, "2")
    .replace(/\btreys?$/, "3");
  const bid = BIDS.map((form) => form.exec(numbers)).find(Boolean);
  if (!bid) return { refusal: "A move is one bid, such as 3x4 for three 4s, or liar." };
  return parseBid(view, Number(bid[1]), Number(bid[2]));
}
