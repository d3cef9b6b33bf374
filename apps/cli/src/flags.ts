import { type AnyGame, InputError } from "@tiltyard/engine";
import { loadGame, typedValue } from "@tiltyard/host";
import { type Command, InvalidArgumentError } from "commander";

/** Makes the parser of a numeric flag. */
export function numberFlag(
  what: string,
  fits: (value: number) => boolean,
): (text: string) => number {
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

/** The flag of a command whose arguments are agents, which a config may name. */
export function withConfigFlag(target: Command): Command {
  return target.option(
    "--config <file>",
    "the config that names agents (default: ./tiltyard.yaml)",
  );
}

export function withJson(target: Command): Command {
  return target.option("--json", "print one JSON document and nothing else on stdout");
}

/** The flags of every command that plays matches. */
export function withPlayFlags(target: Command): Command {
  return target
    .option("--budget <usd>", "the spending cap in dollars (default: 10)", money)
    .option("--clock <seconds>", "the time for each turn (default: 600)", positive);
}

export interface ListenFlags {
  port?: number;
  host?: string;
  data?: string;
}

/** The flags of a command that can seat `remote:` agents. */
export function withListenFlags(target: Command): Command {
  return target
    .option("--port <port>", "where remote: agents connect (default: a free port)", port)
    .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
    .option("--data <dir>", "the folder of their tokens (default: make tokens now)");
}

/** The flag of every command that reads logs. */
export function withGameModules(target: Command): Command {
  return target.option("--game <path>", "the module of a game that is not built in", repeated);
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
