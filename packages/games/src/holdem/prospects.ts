import { at, type Random } from "@tiltyard/engine";
import { rankOf } from "./cards.ts";
import { potsOf } from "./pots.ts";
import { type Deal, holeCards } from "./rules.ts";
import { strengthOf } from "./strength.ts";
import { Stub } from "./stub.ts";
import { boardSize, contenders, type Table } from "./table.ts";

// A guess at the bets to come, fitted on the bots. A poor guess removes less luck, and adds no bias.

/** A seat is supposed to give up on a street where its cards look worse than this. */
const STAYING = 0.5;
/** What the best of cards bet on one street, in times the stake so far. */
const BET = 3;
/** The share of a stack that goes in on one street when both seats hold the best of cards. */
const STACK_SHARE = 0.35;

/** A seat that is still in the hand. */
interface Contender {
  seat: number;
  one: number;
  other: number;
  stack: number;
  stake: number;
  /** On the board that is being tried. */
  rank: number;
  /** Over all the boards tried so far. */
  won: number;
}

function award(chips: number, rivals: readonly Contender[]): void {
  let best = Infinity;
  let winners = 0;
  for (const { rank } of rivals) best = Math.min(best, rank);
  for (const { rank } of rivals) if (rank === best) winners++;
  for (const rival of rivals) if (rival.rank === best) rival.won += chips / winners;
}

/** What a loser pays, street by street from a board of `from` cards, while both seats stay. */
function payment(winner: Contender, loser: Contender, board: readonly number[], from: number) {
  const covered = Math.min(winner.stack, loser.stack);
  let paid = 0;
  for (let size = from; size <= 5; size++) {
    const losing = strengthOf(loser.one, loser.other, board, size);
    if (losing < STAYING) break;
    const winning = strengthOf(winner.one, winner.other, board, size);
    if (winning < STAYING) break;
    const [weaker, stronger] = [Math.min(losing, winning), Math.max(losing, winning)];
    paid += BET * loser.stake * stronger ** 4 + STACK_SHARE * covered * weaker ** 6;
  }
  return Math.min(paid, covered);
}

function payOff(bettors: readonly Contender[], board: readonly number[], from: number): void {
  const winner = bettors.reduce((best, bettor) => (bettor.rank < best.rank ? bettor : best));
  for (const loser of bettors) {
    if (loser.rank === winner.rank) continue;
    const paid = payment(winner, loser, board, from);
    winner.won += paid;
    loser.won -= paid;
  }
}

/**
 * A forecast of what each seat wins in a hand: the mean over random boards that begin with the
 * deal's first `shown` cards. Once nobody is left to bet, it is each seat's equity.
 */
export function prospects(
  table: Table,
  deal: Deal,
  shown: number,
  samples: number,
  random: Random,
): number[] {
  const seats = contenders(table);
  const rivals = seats.map((seat): Contender => {
    const [one, other] = holeCards(deal, seat);
    const [stack, stake] = [at(table.stacks, seat), at(table.stakes, seat)];
    return { seat, one, other, stack, stake, rank: 0, won: 0 };
  });
  const pots = potsOf(table.stakes, seats).map(({ chips, seats }) => ({
    chips,
    among: rivals.filter(({ seat }) => seats.includes(seat)),
  }));
  const bettors = rivals.filter(({ stack }) => stack > 0);
  const board = deal.cards.slice(0, 5);
  const stub = new Stub(deal.cards.toSpliced(shown, 5 - shown), random);
  const boards = shown === 5 ? 1 : samples;
  for (let tried = 0; tried < boards; tried++) {
    // Going through the whole stub before reshuffling tries each card equally often.
    if (stub.left < 5 - shown) stub.putBack();
    for (let place = shown; place < 5; place++) board[place] = stub.draw();
    for (const rival of rivals) rival.rank = rankOf(rival.one, rival.other, board);
    for (const { chips, among } of pots) award(chips, among);
    if (bettors.length > 1) payOff(bettors, board, Math.max(3, boardSize(table)));
  }
  return table.stakes.map(
    (stake, seat) => (rivals.find((rival) => rival.seat === seat)?.won ?? 0) / boards - stake,
  );
}
