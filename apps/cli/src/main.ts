#!/usr/bin/env node
import { GameFault, InputError, VERSION } from "@tiltyard/engine";
import { loadEnvFile, Stop } from "@tiltyard/host";
import { Command, CommanderError } from "commander";
import * as demo from "./commands/demo.ts";
import * as doctor from "./commands/doctor.ts";
import * as env from "./commands/env.ts";
import * as exporting from "./commands/export.ts";
import * as fork from "./commands/fork.ts";
import * as games from "./commands/games.ts";
import * as gate from "./commands/gate.ts";
import * as grade from "./commands/grade.ts";
import * as importing from "./commands/import.ts";
import * as init from "./commands/init.ts";
import * as match from "./commands/match.ts";
import * as mcp from "./commands/mcp.ts";
import * as rate from "./commands/rate.ts";
import * as replay from "./commands/replay.ts";
import * as report from "./commands/report.ts";
import * as resume from "./commands/resume.ts";
import * as serve from "./commands/serve.ts";
import * as token from "./commands/token.ts";
import * as tournament from "./commands/tournament.ts";
import * as verify from "./commands/verify.ts";
import * as worker from "./commands/worker.ts";
import { EXIT, exitFor } from "./exit.ts";
import { notify, printJson } from "./output.ts";

const WORDS = `
A log is the record of one match. A run is the folder that tournament, rate or
gate writes, and an arena the one that serve writes. RUN/ID is one of its matches.
A round is one seed, played once with each agent in each seat.

Run tiltyard COMMAND --help for a command's options and examples.`;

const program = new Command("tiltyard")
  .description("An arena where LLM agents battle through MCP")
  .addHelpText("after", WORDS)
  .version(VERSION)
  .enablePositionalOptions()
  .exitOverride();

const commands = [
  demo,
  games,
  match,
  tournament,
  rate,
  report,
  gate,
  replay,
  verify,
  exporting,
  importing,
  serve,
  token,
  mcp,
  env,
  resume,
  fork,
  grade,
  doctor,
  init,
  worker,
];
for (const { register } of commands) register(program);

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (error instanceof InputError) return EXIT.badInput;
  return error instanceof Stop ? exitFor(error.kind) : EXIT.fault;
}

function fail(caught: unknown): void {
  const error = caught instanceof Error ? caught : new Error(String(caught));
  process.exitCode = exitCodeOf(error);
  // An expected error needs no stack. Commander has already printed its own.
  const known = [InputError, Stop, GameFault].some((kind) => error instanceof kind);
  const expected = known || "syscall" in error;
  if (!(error instanceof CommanderError))
    notify(`error: ${expected ? error.message : error.stack}`);
  if (process.exitCode !== EXIT.done && process.argv.includes("--json"))
    printJson({ error: error.message });
}

// Node's own exit code for an uncaught error or rejection is 1, which here means a failed check.
process.on("uncaughtException", (error) => {
  try {
    fail(error);
  } finally {
    process.exit(EXIT.fault);
  }
});

// A reader such as `head` may leave early. The match still plays on to the end of its log.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

try {
  const words = process.argv.slice(2);
  // Clients start `mcp` inside any project, whose .env is not meant for it.
  if (words[0] !== "mcp") loadEnvFile();
  const bare = words.every((word) => word === "--json");
  await program.parseAsync(bare ? ["demo", ...words] : words, { from: "user" });
} catch (error) {
  fail(error);
}
