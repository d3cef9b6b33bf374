import { at, type Random } from "@tiltyard/engine";
import { sum } from "../common/numbers.ts";
import { Board, SQUARES } from "./board.ts";
import { evaluate, MATE, WORTH, withKingsNear } from "./evaluation.ts";
import { listing } from "./listing.ts";
import {
  BLACK,
  capturedOf,
  fromOf,
  type Position,
  promotionOf,
  symbolOf,
  toOf,
} from "./position.ts";
import { repeatingMoves, type State } from "./rules.ts";
import { squareTable } from "./square-table.ts";

/** Above every score. */
const LIMIT = 4 * MATE;
const DEEPEST = 24;
const REPLIES = 1024;

/** What a quiet move may be hoped to gain for each ply that is left, in centipawns. */
const FUTILITY = 90;

/** A move's 20 bits lie below its priority, so that one number sorts and holds both. */
const MOVE_BITS = 20;
const MOVE_MASK = (1 << MOVE_BITS) - 1;
const PRIORITY = { history: 1000, killer: 1001, capture: 1100, best: 1500 };

const KIND_WORTH = Array.from({ length: 7 }, (_, kind) => WORTH[symbolOf(kind)] ?? 0);

/** Moves the largest of the entries from `first` on to that place, and gives its move. */
function takeBest(entries: number[], first: number): number {
  let best = first;
  for (let index = first + 1; index < entries.length; index++) {
    if ((entries[index] ?? 0) > (entries[best] ?? 0)) best = index;
  }
  const entry = entries[best] ?? 0;
  entries[best] = entries[first] ?? 0;
  return entry & MOVE_MASK;
}

/**
 * Alpha-beta that spends its work on the likely lines: null moves, late-move reductions, futility
 * pruning, and killer and history ordering. Each score is for the side to move, in centipawns.
 */
class Search {
  private readonly table: Int16Array;
  private readonly killers: number[] = new Array(2 * DEEPEST).fill(0);
  /** By a hash of the path, the move that was best there in the last, shallower search. */
  private readonly replies = new Int32Array(REPLIES);
  private readonly history = new Int16Array(16 * 128);

  constructor(
    private readonly position: Position,
    private readonly late: boolean,
    /** Positions left to visit. */
    public work: number,
  ) {
    this.table = squareTable(position, late);
  }

  /** The worth of the mover's pieces, less that of the other side's. */
  balance(): number {
    const { table, position } = this;
    return sum(SQUARES, (square) => {
      const piece = position.on(square);
      return ((piece & BLACK) === position.side ? 1 : -1) * (table[128 * piece + square] ?? 0);
    });
  }

  gain(move: number): number {
    const { table, position } = this;
    const piece = position.on(fromOf(move));
    const becomes = promotionOf(move) ? promotionOf(move) | position.side : piece;
    const taken = capturedOf(move) | (position.side ^ BLACK);
    const to = toOf(move);
    const gained = (table[128 * becomes + to] ?? 0) + (table[128 * taken + to] ?? 0);
    return gained - (table[128 * piece + fromOf(move)] ?? 0);
  }

  score(balance: number, depth: number, ply: number, alpha: number, beta: number): number {
    const { position } = this;
    const check = position.inCheck();
    if ((depth <= 0 && !check) || ply >= DEEPEST) return this.quiescence(balance, alpha, beta);
    if (--this.work < 0) return 0;
    const standPat = this.standPat(balance);
    if (!check && standPat >= beta && Math.abs(beta) < MATE / 2) {
      if (depth <= 3 && standPat - FUTILITY * depth >= beta) return standPat;
      // In an ending, having to move is often the harm, so a pass proves nothing.
      if (depth >= 2 && !this.late) {
        position.pass();
        const passed = -this.score(-balance, depth - 3, ply + 1, -beta, 1 - beta);
        position.takeBack();
        if (passed >= beta) return beta;
      }
    }
    const slot = position.path() & (REPLIES - 1);
    const entries = this.prioritised(position.moves(), this.killers[ply], this.replies[slot]);
    const left = check && depth > 0 && ply < 6 ? depth : depth - 1;
    let best = -LIMIT;
    let tried = 0;
    for (let index = 0; index < entries.length && best < beta; index++) {
      const move = takeBest(entries, index);
      const gain = this.gain(move);
      const floor = Math.max(alpha, best);
      const cell = 128 * position.on(fromOf(move)) + toOf(move);
      if (!position.play(move)) continue;
      const quiet = !check && !capturedOf(move) && !promotionOf(move) && !position.inCheck();
      const optimistic = standPat + gain + FUTILITY * left;
      let score = optimistic;
      if (!quiet || depth > 2 || optimistic > floor) {
        const cut = quiet && depth >= 2 && tried >= 3 ? (tried >= 10 ? 2 : 1) : 0;
        score = this.scoreMove(balance + gain, left, cut, ply, floor, beta, tried === 0);
      }
      position.takeBack();
      tried++;
      if (score > floor) this.replies[slot] = move;
      best = Math.max(best, score);
      if (score < beta || capturedOf(move)) continue;
      this.killers[ply] = move;
      this.history[cell] = Math.min(PRIORITY.history, (this.history[cell] ?? 0) + depth * depth);
    }
    if (tried > 0) return best;
    return check ? ply - MATE : 0;
  }

  /** Scores the move just played. Any but the first must beat `alpha` in a cheap search first. */
  scoreMove(
    balance: number,
    depth: number,
    cut: number,
    ply: number,
    alpha: number,
    beta: number,
    first: boolean,
  ): number {
    if (!first && (cut > 0 || beta > alpha + 1)) {
      const score = -this.score(-balance, depth - cut, ply + 1, -alpha - 1, -alpha);
      if (score <= alpha) return score;
    }
    return -this.score(-balance, depth, ply + 1, -beta, -alpha);
  }

  /** Follows captures and promotions until neither side gains by one. */
  private quiescence(balance: number, alpha: number, beta: number): number {
    const { position } = this;
    this.work--;
    let best = this.standPat(balance);
    if (best >= beta || this.work < 0) return best;
    const entries = this.prioritised(position.moves(false));
    for (let index = 0; index < entries.length && best < beta; index++) {
      const move = takeBest(entries, index);
      const after = balance + this.gain(move);
      const floor = Math.max(alpha, best);
      if (this.standPat(after) <= floor || this.losesMaterial(move)) continue;
      if (!position.play(move)) continue;
      best = Math.max(best, -this.quiescence(-after, -beta, -floor));
      position.takeBack();
    }
    return best;
  }

  private standPat(balance: number): number {
    const { position, late } = this;
    return late ? withKingsNear(balance, position.king(0), position.king(BLACK)) : balance;
  }

  /** Whether a move takes a much smaller piece that is defended. */
  private losesMaterial(move: number): boolean {
    const { position } = this;
    const risked = KIND_WORTH[position.on(fromOf(move)) & 7] ?? 0;
    const won = KIND_WORTH[capturedOf(move)] ?? 0;
    return risked > won + 100 && position.attacks(position.side ^ BLACK, toOf(move));
  }

  private prioritised(moves: number[], killer = 0, best = 0): number[] {
    for (let index = 0; index < moves.length; index++) {
      const move = moves[index] ?? 0;
      const piece = this.position.on(fromOf(move));
      const won = capturedOf(move) + promotionOf(move);
      let priority = this.history[128 * piece + toOf(move)] ?? 0;
      if (move === best) priority = PRIORITY.best;
      else if (won > 0) priority = PRIORITY.capture + 8 * won - (piece & 7);
      else if (move === killer) priority = PRIORITY.killer;
      moves[index] = move | (priority << MOVE_BITS);
    }
    return moves;
  }
}

export interface Effort {
  /** Positions to visit. At 0 it looks at no reply. */
  work: number;
  /** Each move's worth is misjudged by up to this many centipawns. */
  noise: number;
}

/** The best-looking of some legal moves, by a search that deepens until its work is spent. */
export function chooseMove(
  state: State,
  legal: readonly string[],
  { work, noise }: Effort,
  random: Random,
): string {
  const mate = legal.find((name) => name.endsWith("#"));
  if (mate || legal.length === 1) return mate ?? at(legal, 0);
  const { moves, names } = listing(state.fen);
  const board = new Board(state.fen);
  const { late } = evaluate(board);
  const search = new Search(board.position, late, work);
  const balance = search.balance();
  const repeating = repeatingMoves(state);
  const choices = legal.map((name) => {
    const move = at(moves, names.indexOf(name));
    const after = balance + search.gain(move.code);
    board.play(move);
    const drawn = repeating.includes(name) || (late && board.isDrawn());
    board.takeBack();
    const bias = random.int(noise + 1);
    return { name, move, after, drawn, bias, staticScore: (drawn ? 0 : after) + bias };
  });
  choices.sort((one, other) => other.staticScore - one.staticScore);
  for (let depth = 0; depth < DEEPEST && search.work > 0; depth++) {
    let best = -LIMIT;
    for (const [index, choice] of [...choices].entries()) {
      const { move, after, drawn, bias } = choice;
      const cut = depth >= 2 && index >= 4 && !move.captured ? 1 : 0;
      board.play(move);
      const score = drawn ? 0 : search.scoreMove(after, depth, cut, 0, best - bias, LIMIT, !index);
      board.takeBack();
      if (search.work < 0) break;
      if (score + bias <= best) continue;
      best = score + bias;
      choices.unshift(...choices.splice(index, 1));
    }
    if (Math.abs(best) > MATE / 2) break;
  }
  return at(choices, 0).name;
}
