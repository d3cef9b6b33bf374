import {
  type AnyGame,
  checkGame,
  checkSeats,
  describeOptions,
  type GameOptions,
  InputError,
  printable,
  resolveOptions,
} from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { loadGame } from "@tiltyard/host";
import type { Command } from "commander";
import { EXIT } from "../exit.ts";
import { command, count, parseOptions, repeated, withJson } from "../flags.ts";
import { painter, print, printJson } from "../output.ts";

interface Flags {
  check?: boolean;
  option?: string[];
  seats?: number;
  json?: boolean;
}

const paint = painter(process.stdout);

function seatRange({ seats: { min, max } }: AnyGame): string {
  return `${min === max ? min : `${min}-${max}`} seats`;
}

function list(json?: boolean): void {
  const games = builtInGames.map(({ name, version, summary, seats, scoring }) => ({
    name,
    version,
    summary,
    seats,
    scoring,
  }));
  if (json) printJson({ games });
  else
    for (const game of builtInGames)
      print(`${paint("bold", game.name.padEnd(12))}${seatRange(game).padEnd(11)}${game.summary}`);
}

function describe(
  game: AnyGame,
  given: GameOptions,
  { seats = game.seats.min, json }: Flags,
): void {
  checkSeats(game, seats);
  const { name, version, summary, scoring, strategies } = game;
  const rules = game.rules(resolveOptions(game, given), seats);
  const talk = {
    type: "boolean",
    default: true,
    description: "Whether seats hear each other's remarks",
  };
  const options = { ...describeOptions(game), talk };
  const bots = Object.keys(game.bots).map((bot) => `bot:${bot}`);
  if (json) {
    printJson({
      name,
      version,
      summary,
      seats: game.seats,
      scoring,
      rules,
      options,
      strategies,
      bots,
    });
    return;
  }
  const sections = {
    [`${name} (${seatRange(game)}, version ${version})`]: [summary],
    Rules: [rules],
    Options: Object.entries(options).map(
      ([key, option]) => `  ${key}=${option.default ?? ""}  ${option.description ?? ""}`,
    ),
    Strategies: Object.entries(strategies).map(([key, text]) => `  ${key}: ${text}`),
    Bots: [`  ${bots.join(", ")}`],
  };
  const filled = Object.entries(sections).filter(([, lines]) => lines.length > 0);
  print(
    filled
      .map(([title, lines]) => `${paint("bold", title)}\n${printable(lines.join("\n"))}`)
      .join("\n\n"),
  );
}

async function check(game: AnyGame, options: GameOptions, json?: boolean): Promise<void> {
  const checks = await checkGame(game, { options });
  const passed = checks.every(({ failure }) => !failure);
  if (!passed) process.exitCode = EXIT.failed;
  if (json) return printJson({ game: game.name, passed, checks });
  for (const { name, failure } of checks) {
    print(
      failure
        ? `${paint("red", "FAIL")}  ${name}\n      ${printable(failure)}`
        : `${paint("green", "ok")}    ${name}`,
    );
  }
}

export function register(program: Command): void {
  const games = command(
    program,
    "games [game]",
    "list the games, describe one, or check your own",
    ["games", "games connect4 --option columns=9", "games --check ./my-game.mjs"],
  );
  withJson(games)
    .option("--check", "run the conformance suite on the game")
    .option("--option <key=value>", "one of the game's options", repeated)
    .option("--seats <count>", "give the rules for this many seats", count)
    .action(async (source: string | undefined, flags: Flags) => {
      if (source === undefined && flags.check)
        throw new InputError("Name the game to check: games --check ./my-game.mjs");
      if (source === undefined) return list(flags.json);
      const game = await loadGame(source);
      const options = parseOptions(flags.option);
      return flags.check ? check(game, options, flags.json) : describe(game, options, flags);
    });
}
