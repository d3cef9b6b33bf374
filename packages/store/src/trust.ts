// What the user has approved on this machine. Each choice is an empty file, named by its hash.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sha256 } from "@tiltyard/engine";
import { userFolder } from "./user-folder.ts";

function fileOf(choice: readonly unknown[]): string {
  return join(userFolder(), "trusted", sha256(JSON.stringify(choice)));
}

export function isTrusted(choice: readonly unknown[]): boolean {
  return existsSync(fileOf(choice));
}

export function recordTrust(choice: readonly unknown[]): void {
  const file = fileOf(choice);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, "");
  } catch {
    // With no writable home folder, `resume` needs --trust or --budget again.
  }
}
