import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { matchesOf, type RoundResult } from "../../tournament/src/round.ts";
import { jsonOf, linesOf } from "./lines.ts";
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

/** Records the matches of a round that were skipped. The caller holds the run's lock. */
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
  // The first line break ends a line that a crash cut off.
  const text = lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  appendFileSync(join(path, ABSENCES), `\n${text}`);
}

/** By id, each match that was ever skipped. It may have been played since. */
export function readAbsences(path: string): Map<string, Absence> {
  const file = join(path, ABSENCES);
  const lines = existsSync(file) ? [...linesOf(file)] : [];
  const absences = lines.flatMap((line) => absenceSchema.safeParse(jsonOf(line)).data ?? []);
  return new Map(absences.map((absence) => [absence.id, absence]));
}
