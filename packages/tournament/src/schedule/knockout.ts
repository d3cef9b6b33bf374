import { at } from "@tiltyard/engine";
import type { Entries, Schedule } from "./schedule.ts";
import { inStages } from "./stages.ts";

/** The better half of each table advances, until one table has decided the winner. */
export function knockout(entries: Entries): Schedule {
  return inStages(entries, (stages, size) => {
    const last = stages.at(-1)?.tables;
    if (last?.length === 1) return [];
    // Earnings are compared only at a full table, so there are fewer tables, and no byes.
    const [half, doublings] = entries.byScore ? [Math.ceil, Math.floor] : [Math.floor, Math.ceil];
    const through = last?.flatMap((table) => table.slice(0, Math.max(1, half(table.length / 2))));
    const left = entries.agents.filter(
      (name) => through?.some(({ agent }) => agent === name) ?? true,
    );
    // A power of two of tables, dealt back and forth: the top seeds meet the lowest, or get the byes.
    const count = 2 ** Math.max(0, doublings(Math.log2(left.length / size)));
    const tables = Array.from({ length: count }, (): string[] => []);
    for (const [seed, agent] of left.entries()) {
      const place = seed % (2 * count);
      at(tables, Math.min(place, 2 * count - 1 - place)).push(agent);
    }
    return tables;
  });
}
