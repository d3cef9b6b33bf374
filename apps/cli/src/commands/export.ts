import { extname } from "node:path";
import { InputError, named } from "@tiltyard/engine";
import { isGamePath } from "@tiltyard/host";
import { EXPORT_FORMATS, exportPath, GRADES, RESULTS } from "@tiltyard/review";
import type { Command } from "commander";
import { command, loadGames, numberFlag, repeated, withJson } from "../flags.ts";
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
  reply?: string;
  json?: boolean;
}

const loss = numberFlag("a number from 0", (value) => value >= 0);

function oneOf<Name extends string>(what: string, typed: string, names: readonly Name[]): Name {
  return named(what, typed, Object.fromEntries(names.map((name) => [name, name])))[1];
}

export function register(program: Command): void {
  const target = command(
    program,
    "export <sources...>",
    "write logs, runs, arenas or RUN/ID in another format",
    [
      "export match.jsonl --format html --out match.html",
      "export match.jsonl --format gif --out fight.gif",
      "export my-run --format csv --out matches.csv",
      "export my-run --format sft --agent bot:search --result win --out sft.jsonl",
    ],
  );
  withJson(target)
    .option("--format <format>", `${EXPORT_FORMATS.join(", ")} (default: by the file's ending)`)
    .requiredOption("--out <file>", "the file to write")
    .option("--redact", "leave out all private text: prompts, replies, thinking, specs")
    .option("--no-redact", "also keep system prompts, specs and error messages in html and pgn")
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
    .option("--min-loss <loss>", "keep moves whose grade lost at least this", loss)
    .option("--max-loss <loss>", "keep moves whose grade lost at most this", loss)
    .option("--reply <mode>", "for sft and dpo: tool or text (default: a model's own, or tool)")
    .action(async (sources: string[], { out, redact, ...flags }: Flags) => {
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
      const reply =
        flags.reply === undefined ? undefined : oneOf("reply mode", flags.reply, ["tool", "text"]);
      const options = { format, out, redact, games, only, reply };
      const { notice } = await exportPath(sources.map(logSource), options);
      if (flags.json) printJson({ out, format, notice });
      else print(`Wrote ${out}.${notice ? ` ${notice}` : ""}`);
    });
}
