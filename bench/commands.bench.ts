// The commands that play or read one match, each on a usual input and a far larger one.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Bench, CLI, inScratch, milliseconds, type Row } from "./measure.ts";

const BOTS = "bot:random bot:random";

/** Each source of logs, with the command that makes it. */
const MATCHES = {
  "Connect Four": `match connect4 ${BOTS}`,
  "Leduc, 100 hands": `match leduc ${BOTS} --option hands=100`,
  "Leduc, 1,000 hands": `match leduc ${BOTS} --option hands=1000`,
};
const RUNS = {
  "2,000 matches": "tournament --agent a=bot:random --agent b=bot:random --rounds 1000",
  "20,000 matches": "tournament --agent a=bot:random --agent b=bot:random --rounds 10000",
};
const TEACHER =
  "tournament --game leduc --option hands=10 --agent bot:equilibrium --agent bot:random";
const TEACHER_RUNS = {
  "200 matches of Leduc": `${TEACHER} --rounds 100`,
  "2,000 matches of Leduc": `${TEACHER} --rounds 1000`,
};

const bench: Bench = () =>
  inScratch(async (cwd) => {
    const rows: Row[] = [];
    async function time(feature: string, input: string, words: string, atMost?: number) {
      const value = await milliseconds(atMost ? 7 : 3, () => {
        for (const made of ["out", "in.grades"]) rmSync(join(cwd, made), { force: true });
        execFileSync(process.execPath, [CLI, ...words.split(" ")], { cwd, stdio: "ignore" });
      });
      rows.push({ feature, through: `command line, ${input}`, value, unit: "ms", atMost });
    }
    function make(words: string): void {
      rmSync(join(cwd, "in"), { force: true, recursive: true });
      const args = [CLI, ...words.split(" "), "--seed", "1", "--out", "in"];
      execFileSync(process.execPath, args, { cwd, stdio: "ignore" });
    }
    async function timeTrainingData(input: string) {
      for (const format of ["sft", "dpo"]) {
        await time(`export --format ${format}`, input, `export in --format ${format} --out out`);
      }
    }

    await time("--help", "start-up alone", "--help");
    await time("games --check", "clash", "games --check clash");
    for (const [input, words] of Object.entries(MATCHES)) {
      const usual = words.includes("connect4");
      make(words);
      await time("match", input, `${words} --out out`, usual ? 500 : undefined);
      await time("verify", input, "verify in");
      await time("replay", input, "replay in");
      await time("fork", input, `fork in --at 4 ${BOTS} --out out`);
      await time("export --format jsonl", input, "export in --format jsonl --out out");
      if (usual) continue;
      await timeTrainingData(input);
      await time("grade", input, "grade in");
    }
    for (const [input, words] of Object.entries(RUNS)) {
      make(words);
      await time("verify", input, "verify in");
      await time("export --format csv", input, "export in --format csv --out out");
    }
    for (const [input, words] of Object.entries(TEACHER_RUNS)) {
      make(words);
      await timeTrainingData(input);
    }
    return rows.sort((one, other) => one.feature.localeCompare(other.feature));
  });

export default bench;
