import { distance } from "fastest-levenshtein";
import type { ZodError } from "zod";

/** Something that the user gave cannot be used. The message says what, and how to fix it. */
export class InputError extends Error {
  override name = "InputError";
}

/** What a schema refused, each fault after the name of its field. */
export function describeFaults({ issues }: Pick<ZodError, "issues">): string {
  return issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}

/** The known name that a mistyped one most likely meant, if any is close. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const word = typed.slice(0, 100).toLowerCase();
  let best: string | undefined;
  let least = Math.max(2, Math.floor(word.length / 2)) + 1;
  for (const name of known) {
    const edits = distance(word, name.toLowerCase());
    if (edits < least) [best, least] = [name, edits];
  }
  return best;
}

/** Names with commas between. Three or more levels in a row are given as `level1 to level9`. */
export function listNames(names: readonly string[]): string {
  const successor = (name = "") => name.replace(/\d+$/, (digits) => String(Number(digits) + 1));
  const runs: string[][] = [];
  for (const name of names) {
    const run = runs.at(-1);
    if (run && /level\d+$/.test(name) && name === successor(run.at(-1))) run.push(name);
    else runs.push([name]);
  }
  return runs.flatMap((run) => (run.length > 2 ? `${run[0]} to ${run.at(-1)}` : run)).join(", ");
}

/** `Unknown game "clsh". Did you mean "clash"? Choose from: clash, connect4.` */
export function unknownName(kind: string, typed: string, known: readonly string[]): string {
  const guess = nearest(typed, known);
  const hint = guess ? ` Did you mean "${guess}"?` : "";
  const choices = known.length > 0 ? `Choose from: ${listNames(known)}.` : "There are none.";
  return `Unknown ${kind} ${JSON.stringify(typed.slice(0, 100))}.${hint} ${choices}`;
}

/** Finds an entry by name in any letter case, or throws with the nearest right spelling. */
export function named<Entry>(
  kind: string,
  typed: string,
  entries: Readonly<Record<string, Entry>>,
): [name: string, entry: Entry] {
  const wanted = typed.trim().toLowerCase();
  const found = Object.entries(entries).find(([name]) => name.toLowerCase() === wanted);
  if (!found) throw new InputError(unknownName(kind, typed, Object.keys(entries)));
  return found;
}

/** As `named`, for a list of names. */
export function oneOf<Name extends string>(kind: string, typed: string, names: readonly Name[]) {
  return named(kind, typed, Object.fromEntries(names.map((name) => [name, name])))[1];
}
