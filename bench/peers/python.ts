// The peers from PyPI, in their own virtual environment.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PEERS } from "./peers.ts";

const FOLDER = join(PEERS, ".venv");
const PYTHON = join(FOLDER, "bin/python");

function install(): void {
  const [full, bare] = [join(PEERS, "requirements.txt"), join(PEERS, "requirements-bare.txt")];
  const wanted = readFileSync(full, "utf8") + readFileSync(bare, "utf8");
  const installed = join(FOLDER, "installed.txt");
  if (existsSync(installed) && readFileSync(installed, "utf8") === wanted) return;
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { stdio: ["ignore", 2, 2] });
  run(process.env.PYTHON ?? "python3", "-m", "venv", "--clear", FOLDER);
  run(PYTHON, "-m", "pip", "install", "--quiet", "--requirement", full);
  run(PYTHON, "-m", "pip", "install", "--quiet", "--no-deps", "--requirement", bare);
  writeFileSync(installed, wanted);
}

/** The command that runs a script of this folder. */
export function python(script: string, ...args: string[]): string[] {
  install();
  return [PYTHON, join(PEERS, script), ...args];
}
