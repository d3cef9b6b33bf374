import { at, type Chance, sample } from "@tiltyard/engine";
import { sum } from "../common/numbers.ts";
import { inPlay } from "../common/poker.ts";
import { cardName, DECK, madeHand, rankOf } from "./cards.ts";
import { type Options, startingStack } from "./options.ts";
import { payoffsOf, share } from "./pots.ts";
import {
  act,
  boardSize,
  contenders,
  NOBODY,
  noted,
  openTable,
  passTurn,
  type Table,
} from "./table.ts";

export interface Deal {
  /** Five for the board, then two for each seat, so a seat's cards do not depend on who is left. */
  cards: number[];
  /** A draw that no seat sees and no rule uses. It seeds the judge's samples of other boards. */
  spare: number;
}

export interface Hand {
  deal: Deal;
  table: Table;
}

/** How a hand ended, as every seat saw it. */
export interface Ended {
  number: number;
  board: string[];
  betting: string[];
  /** Without a bet that nobody called. */
  pot: number;
  payoffs: number[];
  /** The cards that were shown down, and what they made. */
  cards: (string[] | null)[];
  made: (string | null)[];
}

export interface State {
  options: Options;
  /** What each seat has won or lost in finished hands, and by forfeits. */
  totals: number[];
  forfeited: number[];
  /** Null once the match is over. */
  hand: Hand | null;
  last: Ended | null;
}

export const SPARE_BOUND = 2 ** 30;

export function holeCards({ cards }: Deal, seat: number): [number, number] {
  return [at(cards, 5 + 2 * seat), at(cards, 6 + 2 * seat)];
}

/** Pays out the pots. Without a showdown, the seats in `left` rank equal. */
function settle({ deal, table }: Hand, left: readonly number[], showdown: boolean): Ended {
  const ranks = table.stakes.map((_, seat) =>
    showdown && left.includes(seat) ? rankOf(...holeCards(deal, seat), deal.cards) : 0,
  );
  const [most = 0, called = 0] = table.stakes.toSorted((one, other) => other - one);
  return {
    number: table.number,
    board: deal.cards.slice(0, showdown ? 5 : boardSize(table)).map(cardName),
    betting: table.betting,
    pot: sum(table.stakes) - most + called,
    payoffs: payoffsOf(table, left, ranks),
    cards: ranks.map((rank, seat) => (rank > 0 ? holeCards(deal, seat).map(cardName) : null)),
    made: ranks.map((rank) => (rank > 0 ? madeHand(rank) : null)),
  };
}

/** The chips that each seat would start a new hand with. */
function freshStacks({ options, totals, forfeited }: State): number[] {
  return totals.map((total, seat) =>
    forfeited.includes(seat) ? 0 : startingStack(options, seat) + (options.carry ? total : 0),
  );
}

function dealHand(state: State, number: number, lastBigBlind: number, chance: Chance): State {
  const stacks = freshStacks(state);
  const { hands, blind } = state.options;
  if (number > hands || stacks.filter((stack) => stack > 0).length < 2)
    return { ...state, hand: null };
  const random = chance(`hand ${number}`);
  const deal = {
    cards: sample(random, DECK, 5 + 2 * stacks.length),
    spare: random.int(SPARE_BOUND),
  };
  return proceed(state, { deal, table: openTable(number, stacks, lastBigBlind, blind) }, chance);
}

function finish(state: State, { table }: Hand, last: Ended, chance: Chance): State {
  const totals = state.totals.map((total, seat) => total + at(last.payoffs, seat));
  return dealHand({ ...state, totals, last }, table.number + 1, table.bigBlind, chance);
}

/** Continues a hand or, if its betting is over, pays it out and deals the next. */
function proceed(state: State, hand: Hand, chance: Chance): State {
  if (hand.table.toAct !== NOBODY) return { ...state, hand };
  const left = contenders(hand.table);
  return finish(state, hand, settle(hand, left, left.length > 1), chance);
}

export function setup(options: Options, seats: number, chance: Chance): State {
  const totals = Array.from({ length: seats }, () => 0);
  return dealHand({ options, totals, forfeited: [], hand: null, last: null }, 1, 0, chance);
}

export function play(state: State, move: string, chance: Chance): State {
  const { deal, table } = inPlay(state);
  return proceed(state, { deal, table: act(table, move, state.options.blind) }, chance);
}

/** The most that a seat can still lose: in the hand in play, stake included, and in those to come. */
function exposure(state: State, table: Table, seat: number): { now: number; later: number } {
  const covered = (stacks: readonly number[]) =>
    Math.min(at(stacks, seat), Math.max(...stacks.with(seat, 0)));
  const reach = table.stakes.map(
    (stake, other) => stake + (table.folded[other] ? 0 : at(table.stacks, other)),
  );
  const now = table.folded[seat] ? at(table.stakes, seat) : covered(reach);
  const handsLeft = state.options.hands - table.number;
  const stacks = freshStacks(state);
  if (!state.options.carry) return { now, later: handsLeft * covered(stacks) };
  return { now, later: handsLeft > 0 ? at(stacks, seat) - now : 0 };
}

/** The seats fold, and leave their stakes in the pot. The rest of what they owe is shared evenly. */
export function remove(state: State, seats: readonly number[], chance: Chance): State {
  const { deal, table: before } = inPlay(state);
  const gone = { ...state, forfeited: [...state.forfeited, ...seats], totals: [...state.totals] };
  const staying = freshStacks(gone).flatMap((stack, seat) => (stack > 0 ? seat : []));
  if (staying.length === 0) {
    // Nobody is left to be paid, so the hand is split.
    const hand = { deal, table: before };
    return finish(gone, hand, settle(hand, contenders(before), false), chance);
  }
  const table = { ...before, stakes: [...before.stakes], folded: [...before.folded] };
  for (const seat of seats) {
    const { now, later } = exposure(state, before, seat);
    table.stakes[seat] = Math.min(now, at(before.stakes, seat));
    table.folded[seat] = true;
    table.betting = noted(table.betting, seat, "forfeit");
    const chips = now + later - at(table.stakes, seat);
    gone.totals[seat] = at(gone.totals, seat) - chips;
    share(gone.totals, { chips, seats: staying }, table.button);
  }
  if (contenders(table).length === 0) {
    return finish(gone, { deal, table }, settle({ deal, table }, staying, false), chance);
  }
  // Starting one seat back leaves the turn where it is, unless that seat no longer has to act.
  return proceed(
    gone,
    { deal, table: passTurn(table, table.toAct - 1, state.options.blind) },
    chance,
  );
}
