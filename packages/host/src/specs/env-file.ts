import { statSync } from "node:fs";
import { join } from "node:path";
import { readText } from "@tiltyard/store";
import { parse } from "dotenv";

const sources = new Map<string, string>();

/** Adds the variables of a folder's `.env` that the environment does not already have. */
export function loadEnvFile(folder = "."): void {
  const file = join(folder, ".env");
  // A Python project often has a folder of that name.
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return;
  // Node's own parseEnv runs lines together, which can give a variable its neighbour's key.
  for (const [name, value] of Object.entries(parse(readText(file, 2 ** 20)))) {
    if (process.env[name] !== undefined) continue;
    process.env[name] = value;
    sources.set(name, file);
  }
}

/** The `.env` file that a variable came from, if it came from one. */
export function envFileOf(name: string): string | undefined {
  return sources.get(name);
}
