import { extname } from "node:path";
import { InputError, oneOf } from "@tiltyard/engine";
import { isGamePath } from "@tiltyard/host";
import { EXPORT_FORMATS, exportPath, GRADES, RESULTS } from "@tiltyard/review";
import type { Command } from "commander";
import { choice, command, loadGames, nonNegative, repeated, withJson } from "../flags.ts";
import { logSource } from "../log-source.ts";
import { print, printJson } from "../output.ts";

interface Flags {
  format?: string;
  out: string;
  redact?: boolean;
  game?: string[];
  agent?: string[];
  result?: string[];
  grade?: string[];
  minLoss?: number;
  maxLoss?: number;
  reply?: "tool" | "text";
  constrain?: boolean;
  json?: boolean;
}

export function register(program: Command): void {
  const target = command(
    program,
    "export <sources...>",
    "export matches as a web page, GIF, table or training data",
    [
      "export match.jsonl --format html --out match.html",
      "export match.jsonl --format gif --out fight.gif",
      "export my-run --format csv --out matches.csv",
      "export my-run --format sft --agent bot:search --result win --out sft.jsonl",
    ],
  );
  withJson(target)
    .option(
      "--format <format>",
      `${EXPORT_FORMATS.join(", ")} (default: from the extension of --out)`,
    )
    .requiredOption("--out <file>", "the file to write")
    .option("--redact", "leave out all private text: prompts, replies, thinking, specs")
    .option(
      "--game <game>",
      "keep this game's moves, or load a game's module by its path",
      repeated,
    )
    .option("--agent <name>", "keep this agent's moves", repeated)
    .option(
      "--result <result>",
      `keep moves of seats with this result: ${RESULTS.join(", ")}`,
      repeated,
    )
    .option("--grade <grade>", `keep moves with this grade: ${GRADES.join(", ")}`, repeated)
    .option("--min-loss <loss>", "keep moves whose graded loss is at least this", nonNegative)
    .option("--max-loss <loss>", "keep moves whose graded loss is at most this", nonNegative)
    .option(
      "--reply <mode>",
      "how sft and dpo rows give the move: tool or text (default: as the model did, or tool)",
      choice("reply mode", ["tool", "text"]),
    )
    .option("--constrain", "write sft and dpo rows for a model with constrain=true")
    .action(async (sources: string[], { out, redact, reply, constrain, ...flags }: Flags) => {
      const typed = flags.format ?? extname(out).slice(1);
      if (typed === "") throw new InputError(`Give --format: ${EXPORT_FORMATS.join(", ")}.`);
      const format = oneOf("format", typed, EXPORT_FORMATS);
      const games = await loadGames(flags.game?.filter(isGamePath));
      const only = {
        agents: flags.agent,
        games: flags.game?.filter((game) => !isGamePath(game)),
        results: flags.result?.map((result) => oneOf("result", result, RESULTS)),
        grades: flags.grade?.map((grade) => oneOf("grade", grade, GRADES)),
        minLoss: flags.minLoss,
        maxLoss: flags.maxLoss,
      };
      const options = { format, out, redact, games, only, reply, constrain };
      const { notice, rows, leftOut } = await exportPath(sources.map(logSource), options);
      if (flags.json) printJson({ out, format, notice, rows, left_out: leftOut });
      else print(`Wrote ${out}.${notice ? ` ${notice}` : ""}`);
    });
}
