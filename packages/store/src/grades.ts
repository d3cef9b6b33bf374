import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { digest, InputError } from "@tiltyard/engine";
import { z } from "zod";
import { holdsResults } from "./arena.ts";
import { appendJsonl, readJsonl } from "./jsonl.ts";

export const GRADES_FORMAT = 1;

const moveGrade = z.object({
  seat: z.int().min(0),
  turn: z.int().min(1),
  move: z.string(),
  /** Null for a move that is ungraded. */
  grade: z
    .object({
      loss: z.number().min(0),
      best: z.string(),
      blunder: z.boolean(),
      estimate: z.literal(true).optional(),
    })
    .nullable(),
});

const matchGrades = z.object({
  format: z.literal(GRADES_FORMAT),
  /** The id in the log's header. */
  match: z.string(),
  game: z.string(),
  basis: z.string(),
  /** Of what was graded, so that a match which was resumed since is graded again. */
  digest: z.string(),
  /** Every move but an opening's. */
  moves: z.array(moveGrade),
});

export type MoveGrade = z.infer<typeof moveGrade>;
export type MatchGrades = z.infer<typeof matchGrades>;

/** The file is JSON Lines, under a name that no reader of `*.jsonl` takes for a log. */
export function gradesFile(path: string): string {
  if (holdsResults(path)) return join(path, "matches.grades");
  const inFolder = !existsSync(path) && holdsResults(dirname(path));
  return inFolder ? gradesFile(dirname(path)) : `${path}.grades`;
}

/**
 * The stored grades of a log, a run, an arena or `FOLDER/ID`, by match id. A later line replaces an earlier one,
 * and a damaged or edited one is skipped, since grading makes it again.
 */
export function readGrades(path: string): Map<string, MatchGrades> {
  const file = gradesFile(path);
  const lines = readJsonl(file, (value) => {
    if (Object(value).format > GRADES_FORMAT) {
      throw new InputError(`${file} was written by a newer Tiltyard. Upgrade, or delete the file.`);
    }
    const grades = matchGrades.safeParse(value).data;
    // 0.1.0 wrote no checksum.
    const { checksum } = Object(value);
    return grades && (checksum === undefined || checksum === digest(grades)) ? grades : undefined;
  });
  return new Map(Array.from(lines, (grades) => [grades.match, grades]));
}

export function storeGrades(file: string, grades: MatchGrades): void {
  // Parsing puts the keys in the order in which they are read back.
  appendJsonl(file, "shared", [
    { ...grades, checksum: digest(matchGrades.safeParse(grades).data ?? null) },
  ]);
}
