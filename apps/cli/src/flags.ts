import { statSync } from "node:fs";
import { type AnyGame, InputError, oneOf } from "@tiltyard/engine";
import { loadGame, typedValue } from "@tiltyard/host";
import { type Command, InvalidArgumentError } from "commander";

/** Makes the parser of a numeric flag. */
function numberFlag(what: string, fits: (value: number) => boolean): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (!Number.isFinite(value) || !fits(value))
      throw new InvalidArgumentError(`It must be ${what}.`);
    return value;
  };
}

export const count = numberFlag(
  "a whole number from 1",
  (value) => Number.isInteger(value) && value >= 1,
);
export const index = numberFlag(
  "a whole number from 0",
  (value) => Number.isInteger(value) && value >= 0,
);
export const positive = numberFlag("a number above 0", (value) => value > 0);
export const port = numberFlag(
  "a port from 0 to 65535",
  (value) => Number.isInteger(value) && value >= 0 && value < 2 ** 16,
);
const money = numberFlag("dollars, such as 2.50", (value) => value >= 0);

export const nonNegative = numberFlag("a number from 0", (value) => value >= 0);

/** Makes the parser of a flag that takes one of some words, in any letter case. */
export function choice<Name extends string>(what: string, names: readonly Name[]) {
  return (text: string): Name => oneOf(what, text, names);
}

/** The parser of a folder, which need not exist yet. An unset shell variable would mean ".". */
export function folder(path: string): string {
  if (path !== "" && !statSync(path, { throwIfNoEntry: false })?.isFile()) return path;
  throw new InvalidArgumentError("It must be a folder.");
}

/** The parser of a flag that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export interface PlayFlags {
  budget?: number;
  clock?: number;
  json?: boolean;
}

/** Adds a command, whose help ends with examples. */
export function command(
  program: Command,
  usage: string,
  summary: string,
  examples: string[],
): Command {
  const lines = examples.map((example) => `  tiltyard ${example}`).join("\n");
  return program.command(usage).description(summary).addHelpText("after", `\nExamples:\n${lines}`);
}

const AGENTS_HELP = `
An agent is one of:
  bot:NAME               a built-in bot: random, greedy, search, level1, ...
  PROVIDER:MODEL         anthropic, openai, gemini, openrouter or ollama
  claude, gpt            a cheap current model of Anthropic or OpenAI
  compatible:MODEL@URL   a model on any OpenAI-compatible server
  exec:COMMAND           your own program, which Tiltyard starts
  remote:NAME            an MCP client that connects over HTTP
  uci:COMMAND            a chess engine
  human                  you, at this terminal
  NAME                   an agent that the config defines`;

/** Adds a command that takes agents, and so explains in its help how to write one. */
export function agentCommand(...args: Parameters<typeof command>): Command {
  return command(...args).addHelpText("after", AGENTS_HELP);
}

/** The flag of a command whose arguments are agents, which a config may name. */
export function withConfigFlag(target: Command): Command {
  return target.option(
    "--config <file>",
    "config file that defines agents (default: ./tiltyard.yaml)",
  );
}

export function withJson(target: Command): Command {
  return target.option("--json", "print one JSON document and nothing else on stdout");
}

/** The flags of every command that plays matches. */
export function withPlayFlags(target: Command, resuming = false): Command {
  const [budget, clock] = resuming ? ["as before", "as before"] : [10, 600];
  return target
    .option("--budget <usd>", `spending cap in US dollars (default: ${budget})`, money)
    .option("--clock <seconds>", `time limit for each turn (default: ${clock})`, positive);
}

export interface ListenFlags {
  port?: number;
  host?: string;
  data?: string;
}

/** The flags of a command that can seat `remote:` agents. */
export function withListenFlags(target: Command): Command {
  return target
    .option("--port <port>", "port for remote: agents to connect to (default: a free one)", port)
    .option("--host <address>", "address to listen on for them (default: 127.0.0.1)")
    .option("--data <dir>", "folder that holds their tokens (default: create new tokens)", folder);
}

/** The flags of a command that is itself a server. */
export function withServerFlags(target: Command, defaultPort: number): Command {
  return target
    .option("--port <port>", "port to listen on; 0 picks a free one", port, defaultPort)
    .option("--host <address>", "address to listen on", "127.0.0.1");
}

export function withOptionFlag(target: Command): Command {
  const help = "set a game option (see: tiltyard games GAME); repeatable";
  return target.option("--option <key=value>", help, repeated);
}

export function withSeedFlag(target: Command): Command {
  return target.option("--seed <text>", "seed for the games' randomness (default: a random one)");
}

/** The flag of every command that reads logs. */
export function withGameModules(target: Command): Command {
  return target.option(
    "--game <path>",
    "load a custom game from this module; repeatable",
    repeated,
  );
}

export function loadGames(sources: readonly string[] = []): Promise<AnyGame[]> {
  return Promise.all(sources.map((source) => loadGame(source)));
}

/** Reads `--option K=V` flags. */
export function parseOptions(pairs: readonly string[] = []): Record<string, unknown> {
  const entries = pairs.map((pair) => {
    const [, key, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (key === undefined || value === undefined)
      throw new InputError(`Write the option "${pair}" as KEY=VALUE.`);
    return [key.trim().toLowerCase(), typedValue(value.trim())];
  });
  return Object.fromEntries(entries);
}
