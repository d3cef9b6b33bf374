import { at } from "@tiltyard/engine";
import { Board, type Move } from "./board.ts";
import { evaluate, MATE, WORTH, withKingsNear, worth } from "./evaluation.ts";
import { listing } from "./listing.ts";
import { repeatingMoves, type State } from "./rules.ts";

/** Big captures by small pieces come first. */
function capturePriority({ piece, captured, promotion }: Move): number {
  return (captured ? 10 * WORTH[captured] - WORTH[piece] : 0) + (promotion ? WORTH[promotion] : 0);
}

/**
 * Alpha-beta over material and squares. Each score is for the side to move, in centipawns. The levels
 * use the stronger selective-search.ts, but `greedy`, `search` and the openings stay on this one: a
 * stored run would otherwise resume with other moves under the same bot's name and seed.
 */
class Search {
  readonly board: Board;
  /** Positions visited. */
  work = 0;
  readonly balance: number;
  private readonly late: boolean;

  constructor(
    fen: string,
    private readonly followCaptures: boolean,
  ) {
    this.board = new Board(fen);
    ({ late: this.late, balance: this.balance } = evaluate(this.board));
  }

  gain({ piece, color, from, to, captured, promotion }: Move): number {
    const taken = captured ? worth(captured, color === "w" ? "b" : "w", to, this.late) : 0;
    const moved =
      worth(promotion ?? piece, color, to, this.late) - worth(piece, color, from, this.late);
    return taken + moved;
  }

  private standPat(balance: number): number {
    const { board, late } = this;
    return late ? withKingsNear(balance, board.king("w"), board.king("b")) : balance;
  }

  /** Past `depth` 0 only captures and promotions are tried, unless the king is in check. */
  score(balance: number, depth: number, alpha: number, beta: number, limit: number): number {
    const { board } = this;
    if (++this.work > limit) return this.standPat(balance);
    const check = depth > -2 && board.isCheck();
    const quiet = depth <= 0 && !check;
    let best = quiet ? this.standPat(balance) : -Infinity;
    if (quiet && (best >= beta || !this.followCaptures)) return best;
    const moves = quiet
      ? board.candidateMoves().filter((move) => capturePriority(move) > 0)
      : board.candidateMoves();
    for (const move of moves.sort((one, other) => capturePriority(other) - capturePriority(one))) {
      const after = balance + this.gain(move);
      const floor = Math.max(alpha, best);
      if ((quiet && this.standPat(after) <= floor) || !board.play(move)) continue;
      best = Math.max(best, -this.score(-after, depth - 1, -beta, -floor, limit));
      board.takeBack();
      if (best >= beta) break;
    }
    if (best > -Infinity) return best;
    return check ? -MATE - depth : 0;
  }
}

export interface Effort {
  /** Plies, the mover's own included. */
  depth: number;
  /** Positions to visit. A depth that is cut short by this counts only as far as it got. */
  work: number;
  followCaptures: boolean;
  /** Moves this close to the best, in centipawns, count as good. */
  slack: number;
}

/** The moves that look best, and the best one's score for the mover. */
export function goodMoves(state: State, effort: Effort): { names: string[]; score: number } {
  const { moves, names } = listing(state.fen);
  const search = new Search(state.fen, effort.followCaptures);
  const { board } = search;
  const repeating = repeatingMoves(state);
  let ranked = moves.map((move, index) => ({
    move,
    name: at(names, index),
    score: search.gain(move),
  }));
  for (let depth = 1; depth <= effort.depth && search.work <= effort.work; depth++) {
    const scored: typeof ranked = [];
    let best = -Infinity;
    for (const { move, name } of ranked.toSorted((one, other) => other.score - one.score)) {
      board.play(move);
      const drawn = repeating.includes(name) || board.isDrawn();
      const after = search.balance + search.gain(move);
      const ceiling = effort.slack + 1 - best;
      const score = drawn ? 0 : -search.score(-after, depth - 1, -Infinity, ceiling, effort.work);
      board.takeBack();
      if (search.work > effort.work && depth > 1) break;
      scored.push({ move, name, score: name.endsWith("#") ? 2 * MATE : score });
      best = Math.max(best, score);
    }
    if (scored.length > 0) ranked = scored;
  }
  const score = Math.max(...ranked.map((entry) => entry.score));
  const good = ranked.filter((entry) => entry.score >= score - effort.slack);
  return { names: good.map(({ name }) => name), score };
}
