import { type Bot, pick, randomBot } from "@tiltyard/engine";
import { Grid, type Worths } from "./grid.ts";
import { mover, type State, type View } from "./rules.ts";

const WIN = 10_000;

/** A board of more columns is searched less deep, so that the work stays about the same. */
const WIDE = 7.1;

/** Negamax with alpha-beta, from the side of `seat`, which is to move. Sooner wins score higher. */
function negamax(grid: Grid, seat: number, depth: number, alpha: number, beta: number): number {
  if (grid.order.some((column) => grid.wins(column, seat))) return WIN + depth;
  if (depth === 0) return seat === 0 ? grid.balance : -grid.balance;
  const block = grid.order.find((column) => grid.wins(column, 1 - seat));
  let best = -Infinity;
  for (const column of block === undefined ? grid.order : [block]) {
    if (!grid.isOpen(column)) continue;
    grid.drop(column, seat);
    best = Math.max(best, -negamax(grid, 1 - seat, depth - 1, -beta, -Math.max(alpha, best)));
    grid.lift(column, seat);
    if (best >= beta) break;
  }
  return best === -Infinity ? 0 : best;
}

function pliesFor({ columns }: State, depth: number): number {
  return Math.floor(depth * Math.min(1, Math.log(WIDE) / Math.log(columns)));
}

/** How a move looks to its mover `depth` plies later: a balance of open lines, or a win or a loss. */
export function valueOfMove(state: State, move: string, depth: number, worths: Worths): number {
  const grid = new Grid(state, worths);
  const [seat, column] = [mover(state), Number(move) - 1];
  if (grid.wins(column, seat)) return WIN;
  grid.drop(column, seat);
  return -negamax(grid, 1 - seat, pliesFor(state, depth), -WIN, WIN);
}

/** Plays one of the moves that look best `depth` plies past its own. */
export function lookAhead(depth: number, worths?: Worths): Bot<View> {
  return ({ view: { state }, legal, random }) => {
    const grid = new Grid(state, worths);
    const seat = mover(state);
    const plies = pliesFor(state, depth);
    let best = -Infinity;
    let choices: number[] = [];
    for (const column of grid.order.filter((column) => legal.includes(String(column + 1)))) {
      if (grid.wins(column, seat)) return String(column + 1);
      grid.drop(column, seat);
      const value = -negamax(grid, 1 - seat, plies, -Infinity, 1 - best);
      grid.lift(column, seat);
      if (value > best) [best, choices] = [value, []];
      if (value === best) choices.push(column);
    }
    return String(pick(random, choices) + 1);
  };
}

export const bots = { random: randomBot, greedy: lookAhead(0), search: lookAhead(6) };
