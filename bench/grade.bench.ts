// Grading 320 matches, of all the graded games but chess and of each of the slowest alone.
import { execFileSync } from "node:child_process";
import { type Bench, CLI, inScratch, type Row } from "./measure.ts";

const MATCHES = 320;
const CORES = 2;
const MIXES = [
  ["connect4", "clash", "holdem", "leduc", "liars-dice", "bargain"],
  ["connect4"],
  ["clash"],
];

/** Makes a command print its CPU seconds, those of its threads included, as it exits. */
const CPU_PROBE = `data:text/javascript,import {isMainThread} from "node:worker_threads";
if (isMainThread) process.on("exit", () => {
  const { user, system } = process.cpuUsage();
  console.log((user + system) / 1e6);
});`;

const bench: Bench = () =>
  inScratch(async (cwd) => {
    const node = (...args: string[]) =>
      execFileSync(process.execPath, args, { cwd, encoding: "utf8", stdio: "pipe" });
    return MIXES.map((games, index): Row => {
      const rounds = Math.ceil(MATCHES / 2 / games.length);
      const run = `run-${index}`;
      const play = `tournament --agent bot:level3 --agent bot:level4 --rounds ${rounds} --seed 1`;
      node(CLI, ...play.split(" "), ...games.flatMap((game) => ["--game", game]), "--out", run);
      const printed = node("--import", CPU_PROBE, CLI, "grade", run, "--jobs", String(CORES));
      return {
        feature: "grade",
        through: `command line, ${2 * rounds * games.length} matches of ${games.join(", ")}`,
        value: Number(printed.trim().split("\n").at(-1)),
        unit: "CPU s",
        atMost: 60 * CORES,
      };
    });
  });

export default bench;
