import { at, type Chance, type Parsed, type Random, sample } from "@tiltyard/engine";
import { z } from "zod";
import { fillUnseen, inPlay, parseCheckOrFold, pokerWords } from "../common/poker.ts";
import {
  after,
  BET_SIZES,
  mostAtStake,
  payoff,
  type Spot,
  START,
  showsBoard,
  spotAt,
} from "./betting.ts";

export const options = z.strictObject({
  hands: z.int().min(1).max(1000).default(10).describe("Hands in a match, 1 to 1000"),
});
export type Options = z.infer<typeof options>;

const DECK = ["Js", "Jh", "Qs", "Qh", "Ks", "Kh"];

export interface Hand {
  /** Counted from 1. */
  number: number;
  /** Seat 0's card, seat 1's, and the board's, which lies face down in the first round. */
  cards: string[];
  line: string;
}

export interface State extends Options {
  /** What seat 0 has won, and so what seat 1 has lost. */
  won: number;
  forfeited: number[];
  /** Null once the match is over. */
  hand: Hand | null;
  last: Hand | null;
}

export interface HandView {
  number: number;
  /** The seat that acts first in both betting rounds. */
  first: number;
  /** Each seat's card, or null where it lies face down. */
  cards: (string | null)[];
  board: string | null;
  /** The moves of each betting round, which alternate from `first`. */
  betting: string[][];
  /** The chips that each seat has put in. */
  stakes: number[];
}

export interface View extends Options {
  seat: number | null;
  totals: number[];
  forfeited: number[];
  hand: (HandView & { toAct: number }) | null;
  last: (HandView & { payoffs: number[] }) | null;
}

export function rankOf(card: string): number {
  return "JQK".indexOf(card.charAt(0));
}

/** A seat's position in a hand. The mapping is its own inverse, so it also gives a position's seat. */
export function positionOf({ number }: { number: number }, seat: number): number {
  return (number + 1 + seat) % 2;
}

/** The ranks of position 0's card, position 1's, and the board's. */
export function ranksOf(hand: Hand): [number, number, number] {
  const rank = (index: number) => rankOf(at(hand.cards, index));
  return [rank(positionOf(hand, 0)), rank(positionOf(hand, 1)), rank(2)];
}

/** Turns what position 0 wins in a hand into what seat 0 does. */
export function forSeatZero(hand: Hand, chips: number): number {
  return positionOf(hand, 0) === 0 ? chips : -chips;
}

/** Both seats' shares, from seat 0's. JSON has no -0, so neither has this. */
export function zeroSum(chips: number): number[] {
  return [0 + chips, 0 - chips];
}

function deal(number: number, chance: Chance): Hand {
  return { number, cards: sample(chance(`hand ${number}`), DECK, 3), line: START.line };
}

function wonIn(hand: Hand): number {
  return forSeatZero(hand, payoff(spotAt(hand.line), ...ranksOf(hand)));
}

export function setup({ hands }: Options, _seats: number, chance: Chance): State {
  return { hands, won: 0, forfeited: [], hand: deal(1, chance), last: null };
}

export function toAct({ hand }: State): number[] {
  return hand ? [positionOf(hand, spotAt(hand.line).mover)] : [];
}

export function play(state: State, move: string, chance: Chance): State {
  const { number, cards, line } = inPlay(state);
  const spot = after(spotAt(line), move);
  const hand = { number, cards, line: spot.line };
  if (!spot.end) return { ...state, hand };
  const next = number < state.hands ? deal(number + 1, chance) : null;
  return { ...state, won: state.won + wonIn(hand), hand: next, last: hand };
}

/** When both seats go together, neither can be paid, and the totals stand. */
export function remove(state: State, seats: readonly number[]): State {
  const hand = inPlay(state);
  let { won } = state;
  for (const seat of seats.length === 1 ? seats : []) {
    const now = mostAtStake(spotAt(hand.line), positionOf(hand, seat));
    const loss = now + (state.hands - hand.number) * mostAtStake(START, 0);
    won += seat === 0 ? -loss : loss;
  }
  return { ...state, won, forfeited: [...seats], hand: null };
}

function show(hand: Hand, reader: number | null): HandView {
  const spot = spotAt(hand.line);
  const first = positionOf(hand, 0);
  const card = (seat: number) =>
    seat === reader || spot.end === "showdown" ? at(hand.cards, seat) : null;
  return {
    number: hand.number,
    first,
    cards: [card(0), card(1)],
    board: showsBoard(spot) ? at(hand.cards, 2) : null,
    betting: spot.betting,
    stakes: first === 0 ? spot.stakes : spot.stakes.toReversed(),
  };
}

export function view(state: State, seat: number | null): View {
  const { hands, won, forfeited, hand, last } = state;
  return {
    seat,
    hands,
    totals: zeroSum(won),
    forfeited,
    hand: hand && Object.assign(show(hand, seat), { toAct: at(toAct(state), 0) }),
    last: last && Object.assign(show(last, null), { payoffs: zeroSum(wonIn(last)) }),
  };
}

export function spotOf({ betting }: HandView): Spot {
  return spotAt(betting.join("/"));
}

export function imagine({ hands, totals, forfeited, hand, last }: View, random: Random): State {
  function complete(shown: HandView): Hand {
    const cards = fillUnseen(random, DECK, [...shown.cards, shown.board]);
    return { number: shown.number, cards, line: spotOf(shown).line };
  }
  return {
    hands,
    won: at(totals, 0),
    forfeited,
    hand: hand && complete(hand),
    last: last && complete(last),
  };
}

export function legalMoves(view: View): string[] {
  return spotOf(inPlay(view)).moves;
}

export function parse(view: View, text: string): Parsed {
  const { moves, betting, stakes } = spotOf(inPlay(view));
  const [, word, preposition, amount] =
    /^(fold|check|call|bet|raise)(?: (?:(to|by) )?\$?(\d+)(?: chips?)?)?$/.exec(pokerWords(text)) ??
    [];
  if (!word) return { refusal: "A move is one word: check, bet, fold, call or raise." };
  const owed = Math.abs(at(stakes, 0) - at(stakes, 1));
  const size = at(BET_SIZES, betting.length - 1);
  // Calling nothing is a check, and a bet differs from a raise only in name.
  const synonyms: Record<string, string> =
    owed > 0 ? { bet: "raise" } : { call: "check", raise: "bet" };
  const move = synonyms[word] ?? word;
  if (!moves.includes(move)) {
    if (move === "check" || move === "fold") return parseCheckOrFold(move, owed);
    return { refusal: "A betting round allows one bet and one raise, and both are made." };
  }
  // A raise may be named by what it adds or by what it comes to.
  const raises = preposition ? [preposition === "to" ? 2 * size : size] : [size, 2 * size];
  const amounts: Record<string, number[]> = { call: [owed], bet: [size], raise: raises };
  if (amount === undefined || amounts[move]?.includes(Number(amount))) return { move };
  return { refusal: `Amounts are fixed: a bet or a raise adds ${size} now. Give the word alone.` };
}
