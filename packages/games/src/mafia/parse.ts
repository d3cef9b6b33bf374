import type { Parsed } from "@tiltyard/engine";
import { spoken, withDigits } from "../common/spelling.ts";
import { legalMoves } from "./rules.ts";
import type { View } from "./state.ts";

const SYNONYMS = new Map([
  ["skip", "pass"],
  ["exile", "vote"],
  ["investigate", "inspect"],
  ["check", "inspect"],
  ["save", "protect"],
  ["heal", "protect"],
  ["guard", "protect"],
  ["propose", "suggest"],
  ["mafioso", "mafia"],
  ["innocent", "town"],
]);

const FILLER = /\b(seat|player|for|to be|to|as|is|the|an?)\b|[:,#()=_]/g;

export function parse(seen: View, text: string): Parsed {
  const legal = legalMoves(seen);
  const words = withDigits(spoken(text))
    .replace(/([a-z])(\d)/g, "$1 $2")
    .replace(FILLER, " ")
    .trim()
    .split(/ +/)
    .map((word) => SYNONYMS.get(word) ?? word);
  const wanted = words.join(" ");
  // Outside the talk a turn has one verb, so a seat's number alone says all.
  const bare = (move: string) => seen.phase !== "talk" && move.split(" ")[1] === wanted;
  const move = legal.find((one) => one === wanted || bare(one));
  if (move) return { move };
  const [verb = "", target] = words;
  if (!legal.some((one) => one.split(" ")[0] === verb) || words.length > 4) {
    return { refusal: `${JSON.stringify(text)} is not a move of this turn.` };
  }
  const named = Number(verb === "claim" ? words[2] : target);
  if (named === seen.seat) return { refusal: "You cannot name yourself." };
  if (Number.isInteger(named) && !seen.alive.includes(named)) {
    return { refusal: `Seat ${named} is not in the game.` };
  }
  return { refusal: `${JSON.stringify(text)} is not one of the legal moves.` };
}
