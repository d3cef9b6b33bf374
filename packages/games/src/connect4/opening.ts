import { at, cached, type Random } from "@tiltyard/engine";
import { Grid } from "./grid.ts";
import { type Options, setup } from "./rules.ts";

const PLIES = 6;

/** The range of seat 0's advantage in open lines. It is below zero, since seat 0 moves next. */
const BALANCE = { least: -12, most: 0 };

/** Whether a seat could make four now, or threaten it in two columns at once. */
function isForcing(grid: Grid, seat: number): boolean {
  const threats = () =>
    grid.order.reduce((sum, column) => sum + Number(grid.wins(column, seat)), 0);
  if (threats() > 0) return true;
  return grid.order.some((column) => {
    if (!grid.isOpen(column)) return false;
    grid.drop(column, seat);
    const forks = threats() > 1;
    grid.lift(column, seat);
    return forks;
  });
}

/** An empty grid for each run's options, since making one costs more than the search. */
const grids = new WeakMap<Options, Grid>();

/** Three discs each, drawn until the position is level and neither side can force play. */
export function opening(options: Options, _seats: number, random: Random): string[] {
  const grid = cached(grids, options, () => new Grid(setup(options)));
  for (;;) {
    const played: number[] = [];
    while (played.length < PLIES) {
      const column = random.int(options.columns);
      if (!grid.isOpen(column)) continue;
      grid.drop(column, played.length % 2);
      played.push(column);
    }
    const level = grid.balance >= BALANCE.least && grid.balance <= BALANCE.most;
    const fit = level && !isForcing(grid, 0) && !isForcing(grid, 1);
    for (let ply = PLIES - 1; ply >= 0; ply--) grid.lift(at(played, ply), ply % 2);
    if (fit) return played.map((column) => String(column + 1));
  }
}
