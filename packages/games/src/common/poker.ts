import { at, type Parsed, type Random, sample } from "@tiltyard/engine";
import { spoken } from "./spelling.ts";

/** The hand in play, of a state or a view. There is one whenever a seat is to act. */
export function inPlay<Hand>({ hand }: { hand: Hand | null }): Hand {
  if (!hand) throw new RangeError("The match is over");
  return hand;
}

/** Keeps the cards that are known, and deals each other place one of the rest of the deck. */
export function fillUnseen<Card>(
  random: Random,
  deck: readonly Card[],
  places: readonly (Card | null)[],
): Card[] {
  const rest = deck.filter((card) => !places.includes(card));
  const unseen = sample(random, rest, places.length);
  return places.map((card, index) => card ?? at(unseen, index));
}

/** A check needs nothing to call, and a fold needs something. */
export function parseCheckOrFold(move: "check" | "fold", price: number): Parsed {
  if (move === "check") {
    return price > 0 ? { refusal: `You cannot check: there is ${price} to call.` } : { move };
  }
  return price > 0 ? { move } : { refusal: "There is no bet to fold to: you can check for free." };
}

/** How players, hand histories and poker programs write each action. */
const ACTIONS = Object.entries({
  call: "check(?:[ /-]| or )call|calls?|flat(?:[ -]call)?|cc?",
  check: "checks?|k|x",
  fold: "folds?|mucks?|f",
  bet: "bets?|b",
  raise: "(?:re-? ?)?raises?|[3-5][ -]?bets?|cbr|r",
}).map(([action, forms]) => ({ action, forms: new RegExp(`^(?:${forms})(?![a-z])[ :=]*`) }));

/** A move in lower case, with its action as one usual word: `Re-raises(300)` is `raise 300`. */
export function pokerWords(text: string): string {
  const words = spoken(text)
    .replace(/(?<=[a-z])_/g, " ")
    .replace(/(?<=[a-z]) ?\(([^()]+)\)$/, " $1");
  const found = ACTIONS.find(({ forms }) => forms.test(words));
  return found ? words.replace(found.forms, `${found.action} `).trim() : words;
}
