import { join } from "node:path";
import { z } from "zod";
import { appendJsonl, readJsonl } from "./jsonl.ts";

const ABSENCES = "absences.jsonl";

const absenceSchema = z.object({
  format: z.literal(1),
  id: z.string(),
  game: z.string(),
  round: z.string(),
  agents: z.array(z.string()),
  absent: z.array(z.string()),
});

/** A match that was skipped because an outside agent was absent. It has no log to say so. */
type Absence = z.infer<typeof absenceSchema>;

/** The caller holds the run's lock. */
export function recordAbsences(path: string, skipped: readonly Omit<Absence, "format">[]): void {
  const lines = skipped.map((absence) => ({ format: 1, ...absence }));
  appendJsonl(join(path, ABSENCES), "sole", lines);
}

/** By id, each match that was ever skipped. It may have been played since. */
export function readAbsences(path: string): Map<string, Absence> {
  const lines = readJsonl(join(path, ABSENCES), (value) => absenceSchema.safeParse(value).data);
  return new Map(Array.from(lines, (absence) => [absence.id, absence]));
}
