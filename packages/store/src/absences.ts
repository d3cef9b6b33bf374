import { join } from "node:path";
import { z } from "zod";
import { matchesOf, type RoundResult } from "../../tournament/src/round.ts";
import { appendJsonl, readJsonl } from "./jsonl.ts";
import type { Run } from "./run.ts";

const ABSENCES = "absences.jsonl";

const absenceSchema = z.object({
  format: z.literal(1),
  id: z.string(),
  game: z.string(),
  round: z.string(),
  agents: z.array(z.string()),
  absent: z.array(z.string()),
});

/** A match that was skipped for want of outside agents. It has no log to say so. */
type Absence = z.infer<typeof absenceSchema>;

/** The caller holds the run's lock. */
export function recordAbsence({ path, plan }: Run, { round, matches, absent }: RoundResult): void {
  if (!absent) return;
  const lines = matchesOf(plan, round)
    .filter(({ id }) => matches.every((played) => played.id !== id))
    .map(({ id, game, round, agents }) => ({
      format: 1,
      id,
      game,
      round: round.id,
      agents,
      absent,
    }));
  appendJsonl(join(path, ABSENCES), "sole", lines);
}

/** By id, each match that was ever skipped. It may have been played since. */
export function readAbsences(path: string): Map<string, Absence> {
  const lines = readJsonl(join(path, ABSENCES), (value) => absenceSchema.safeParse(value).data);
  return new Map(Array.from(lines, (absence) => [absence.id, absence]));
}
