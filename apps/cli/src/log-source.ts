import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const DEMOS = ["demo", "demo-mafia"];

/** A path as typed. The name of a match that is shipped means that match, if no file has the name. */
export function logSource(typed: string): string {
  if (!DEMOS.includes(typed) || existsSync(typed)) return typed;
  return fileURLToPath(new URL(`../examples/${typed}.jsonl`, import.meta.url));
}
