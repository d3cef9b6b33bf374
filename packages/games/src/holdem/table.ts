import { at } from "@tiltyard/engine";

/** The betting of one hand, all of it public. Arrays are by seat. */
export interface Table {
  /** Counted from 1. */
  number: number;
  button: number;
  /** The seat that posted the big blind. */
  bigBlind: number;
  toAct: number;
  /** The chips that each seat has behind. */
  stacks: number[];
  /** The chips that each seat has put in during the whole hand. */
  stakes: number[];
  /** The part of `stakes` that went in on this street. */
  bets: number[];
  /** True also of a seat that is out of the match. */
  folded: boolean[];
  /** The moves of each street so far, each after its seat: `0 raise 300, 1 call`. */
  betting: string[];
  /** The total on this street that a call matches. */
  bet: number;
  /** The least that a raise adds: the big blind, or the last full raise on this street. */
  increment: number;
  /** The `bet` that stood after each seat's last move on this street, or -1 before its first. */
  answered: number[];
}

/** The value of `toAct` once the betting of a hand is over. */
export const NOBODY = -1;

export const STREETS = ["Pre-flop", "Flop", "Turn", "River"];

/** How many board cards lie face up on each street. */
export const BOARD_SIZES = [0, 3, 4, 5];

export function boardSize({ betting }: Pick<Table, "betting">): number {
  return at(BOARD_SIZES, betting.length - 1);
}

export function smallBlind(blind: number): number {
  return Math.floor(blind / 2);
}

/** The seats that have not folded. */
export function contenders({ folded }: Pick<Table, "folded">): number[] {
  const seats: number[] = [];
  for (let seat = 0; seat < folded.length; seat++) if (!folded[seat]) seats.push(seat);
  return seats;
}

/** The first seat that passes a test, going round from `seat` in steps of `step`. */
function seatFrom(
  seat: number,
  step: number,
  count: number,
  passes: (seat: number) => boolean,
): number {
  for (let turn = 1; turn <= count; turn++) {
    const other = (seat + turn * step + count) % count;
    if (passes(other)) return other;
  }
  return NOBODY;
}

/** The most that any opponent still in the hand could have bet on this street. */
function covered(table: Table, seat: number): number {
  let most = 0;
  for (let other = 0; other < table.stacks.length; other++) {
    if (other === seat || table.folded[other]) continue;
    most = Math.max(most, at(table.bets, other) + at(table.stacks, other));
  }
  return most;
}

/** A seat that has matched all that anyone could bet has nothing left to decide. */
function mustAct(table: Table, seat: number): boolean {
  if (table.folded[seat] || table.stacks[seat] === 0) return false;
  return at(table.answered, seat) < table.bet && at(table.bets, seat) < covered(table, seat);
}

/** What a call costs the seat to act. */
export function toCall({ toAct, bet, bets, stacks }: Table): number {
  return Math.min(bet - at(bets, toAct), at(stacks, toAct));
}

export const CANNOT_RAISE = {
  short: "a call already takes all your chips",
  alone: "no opponent has chips to call a raise with",
  closed: "an all-in of less than a full raise does not reopen the betting",
};

/** The totals that the seat to act may raise to, or why it may not raise. */
export function raiseRange(table: Table): { min: number; max: number } | string {
  const { toAct, bet, increment } = table;
  const max = at(table.bets, toAct) + at(table.stacks, toAct);
  if (max <= bet) return CANNOT_RAISE.short;
  if (covered(table, toAct) <= bet) return CANNOT_RAISE.alone;
  const answered = at(table.answered, toAct);
  if (answered >= 0 && bet - answered < increment) return CANNOT_RAISE.closed;
  return { min: Math.min(bet + increment, max), max };
}

/** Moves chips from a stack to the pot. Only for a table whose arrays nothing else holds yet. */
function putIn(table: Table, seat: number, wanted: number): void {
  const chips = Math.min(wanted, at(table.stacks, seat));
  table.stacks[seat] = at(table.stacks, seat) - chips;
  table.stakes[seat] = at(table.stakes, seat) + chips;
  table.bets[seat] = at(table.bets, seat) + chips;
}

/** Gives the turn to the next seat after `seat` that must act, on a new street if need be. */
export function passTurn(table: Table, seat: number, blind: number): Table {
  const count = table.stacks.length;
  const toAct = seatFrom(seat, 1, count, (other) => mustAct(table, other));
  if (toAct !== NOBODY || table.betting.length === STREETS.length) return { ...table, toAct };
  const street = {
    ...table,
    bets: table.bets.map(() => 0),
    betting: [...table.betting, ""],
    bet: 0,
    increment: blind,
    answered: table.answered.map(() => -1),
  };
  street.toAct = seatFrom(table.button, 1, count, (other) => mustAct(street, other));
  return street.toAct === NOBODY ? { ...table, toAct } : street;
}

/**
 * Posts the blinds of a hand. A seat without chips sits out. The big blind is what moves on, and the
 * button follows it, so that no seat posts it twice running when the table shrinks.
 */
export function openTable(
  number: number,
  stacks: readonly number[],
  lastBigBlind: number,
  blind: number,
): Table {
  const beside = (seat: number, step: number) =>
    seatFrom(seat, step, stacks.length, (other) => at(stacks, other) > 0);
  const bigBlind = beside(lastBigBlind, 1);
  const small = beside(bigBlind, -1);
  const headsUp = beside(small, -1) === bigBlind;
  const table: Table = {
    number,
    button: headsUp ? small : beside(small, -1),
    bigBlind,
    toAct: NOBODY,
    stacks: [...stacks],
    stakes: stacks.map(() => 0),
    bets: stacks.map(() => 0),
    folded: stacks.map((stack) => stack === 0),
    betting: [""],
    bet: blind,
    increment: blind,
    answered: stacks.map(() => -1),
  };
  putIn(table, small, smallBlind(blind));
  putIn(table, bigBlind, blind);
  return passTurn(table, bigBlind, blind);
}

/** Adds a move to the record of this street. */
export function noted(betting: readonly string[], seat: number, move: string): string[] {
  const street = at(betting, betting.length - 1);
  return betting.with(-1, `${street}${street && ", "}${seat} ${move}`);
}

/** The total that a move raises to, if it is a raise. */
export function raisedTo(move: string): number | undefined {
  return move.startsWith("raise") ? Number(move.slice("raise ".length)) : undefined;
}

/** Plays a legal move for the seat to act. */
export function act(before: Table, move: string, blind: number): Table {
  const seat = before.toAct;
  const bet = raisedTo(move) ?? before.bet;
  // Each field is named, since a spread that is then overwritten took a tenth of a move's time.
  const table: Table = {
    number: before.number,
    button: before.button,
    bigBlind: before.bigBlind,
    toAct: seat,
    stacks: [...before.stacks],
    stakes: [...before.stakes],
    bets: [...before.bets],
    folded: move === "fold" ? before.folded.with(seat, true) : before.folded,
    betting: noted(before.betting, seat, move),
    bet,
    increment: Math.max(before.increment, bet - before.bet),
    answered: before.answered.with(seat, bet),
  };
  if (move !== "fold") putIn(table, seat, bet - at(table.bets, seat));
  return passTurn(table, seat, blind);
}
