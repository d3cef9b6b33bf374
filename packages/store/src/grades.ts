import { appendFileSync, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@tiltyard/engine";
import { z } from "zod";
import { jsonOf, linesOf } from "./lines.ts";
import { isRun } from "./plan.ts";

export const GRADES_FORMAT = 1;

const moveGrade = z.object({
  seat: z.int().min(0),
  turn: z.int().min(1),
  move: z.string(),
  /** Null for a move that is ungraded. */
  grade: z.object({ loss: z.number().min(0), best: z.string(), blunder: z.boolean() }).nullable(),
});

const matchGrades = z.object({
  format: z.literal(GRADES_FORMAT),
  /** The id in the log's header. */
  match: z.string(),
  game: z.string(),
  basis: z.string(),
  /** Of what was graded, so that a match which has gone on since is graded afresh. */
  digest: z.string(),
  /** Every move but an opening's. */
  moves: z.array(moveGrade),
});

export type MoveGrade = z.infer<typeof moveGrade>;
export type MatchGrades = z.infer<typeof matchGrades>;

/** The file is JSON Lines, under a name that no reader of `*.jsonl` takes for a log. */
export function gradesFile(path: string): string {
  if (isRun(path)) return join(path, "matches.grades");
  const inRun = !existsSync(path) && isRun(dirname(path));
  return inRun ? gradesFile(dirname(path)) : `${path}.grades`;
}

/**
 * The stored grades of a log, a run or `RUN/ID`, by match id. A later line replaces an earlier one,
 * and a damaged one is passed over, since grading makes it again.
 */
export function readGrades(path: string): Map<string, MatchGrades> {
  const file = gradesFile(path);
  const grades = new Map<string, MatchGrades>();
  if (!existsSync(file)) return grades;
  for (const line of linesOf(file)) {
    const value = jsonOf(line);
    if (Object(value).format > GRADES_FORMAT) {
      throw new InputError(`${file} was written by a newer Tiltyard. Upgrade, or delete the file.`);
    }
    const { data } = matchGrades.safeParse(value);
    if (data) grades.set(data.match, data);
  }
  return grades;
}

/** The line break comes first, so that a line which was torn by a crash spoils no other. */
export function storeGrades(file: string, grades: MatchGrades): void {
  appendFileSync(file, `${existsSync(file) ? "\n" : ""}${JSON.stringify(grades)}`);
}
