import { at, type Habit, InputError, type Log, type Referee } from "@tiltyard/engine";
import type { Count } from "@tiltyard/stats";

export function rangeOf({ range }: Habit<unknown>): readonly [number, number] {
  return range ?? [0, 1];
}

/** Each seat's count of each habit in a replayed match. An opening's moves are nobody's choice. */
export function countHabits(
  { game, steps, header }: Referee,
  lines: Log["lines"],
): Map<string, Count>[] {
  const habits = Object.entries(game.judge?.habits ?? {});
  const counts = header.agents.map(() => new Map<string, Count>());
  const opening = header.agents.map(
    (_, seat) =>
      lines.filter((line) => line.type === "move" && line.opening && line.seat === seat).length,
  );
  for (const [index, { before, moves, after }] of steps.entries()) {
    for (const { seat, move } of moves) {
      opening[seat] = at(opening, seat) - 1;
      if (at(opening, seat) >= 0) continue;
      for (const [name, habit] of habits) {
        const value = habit.count({ seat, move, before, after, steps, index });
        if (value === undefined || value === null) continue;
        const [lowest, highest] = rangeOf(habit);
        if (!(+value >= lowest && +value <= highest)) {
          throw new InputError(
            `${name} gave ${value}, outside its range of ${lowest} to ${highest}`,
          );
        }
        addCount(at(counts, seat), name, { sum: +value, occasions: 1 });
      }
    }
  }
  return counts;
}

export function addCount(counts: Map<string, Count>, key: string, more: Count): void {
  const { sum, occasions } = counts.get(key) ?? { sum: 0, occasions: 0 };
  counts.set(key, { sum: sum + more.sum, occasions: occasions + more.occasions });
}
