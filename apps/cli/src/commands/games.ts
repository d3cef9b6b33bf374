import {
  type AnyGame,
  type BotComparison,
  checkGame,
  checkSeats,
  compareBots,
  describeBots,
  describeOptions,
  type GameOptions,
  InputError,
  printable,
  resolveOptions,
} from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { loadGame } from "@tiltyard/host";
import { type RatingScale, ratingScale, Z95 } from "@tiltyard/tournament";
import type { Command } from "commander";
import { EXIT } from "../exit.ts";
import { command, count, parseOptions, withJson, withOptionFlag } from "../flags.ts";
import { notify, painter, print, printJson } from "../output.ts";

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

function scaleJson(scale: RatingScale | undefined) {
  if (!scale) return null;
  const { version, options, changed, partners, bots } = scale;
  const ratings = Object.entries(bots).map(([bot, { rating, error, stepError }]) => [
    `bot:${bot}`,
    { rating, error, step_error: stepError },
  ]);
  return {
    version,
    options,
    changed_options: changed,
    partners: partners?.map((bot) => `bot:${bot}`),
    ratings: Object.fromEntries(ratings),
  };
}

function botLines(game: AnyGame, scale: RatingScale | undefined, seats: number): string[] {
  if (!scale) return [`  ${describeBots(game)}`];
  const rated = Object.entries(scale.bots).sort(([, one], [, other]) => one.rating - other.rating);
  const width = Math.max(...rated.map(([bot]) => bot.length));
  const lines = rated.map(([bot, { rating, error }]) => {
    const interval = error > 0 ? ` ±${Math.round(Z95 * error)}` : "";
    return `  bot:${bot.padEnd(width)}${String(rating).padStart(6)}${interval}`;
  });
  lines.push(`  Elo above bot:random at two seats, with 95% intervals. Scale ${scale.version}.`);
  const changed = [...scale.changed, ...(seats > 2 ? ["seats"] : [])];
  if (changed.length === 0) return lines;
  return [...lines, `  They may not hold here, since you changed: ${changed.join(", ")}.`];
}

function describe(
  game: AnyGame,
  given: GameOptions,
  { seats = game.seats.min, json }: Flags,
): void {
  checkSeats(game, seats);
  const { name, version, summary, scoring, strategies } = game;
  const rules = game.rules(resolveOptions(game, given), seats);
  const measure = () => ratingScale(game, given, notify);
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
      scale: scaleJson(measure()),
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
  };
  const filled = Object.entries(sections).filter(([, lines]) => lines.length > 0);
  print(
    filled
      .map(([title, lines]) => `${paint("bold", title)}\n${printable(lines.join("\n"))}`)
      .join("\n\n"),
  );
  // The rules come first, since a plug-in's bots may have to be measured.
  print(`\n${paint("bold", "Bots")}\n${printable(botLines(game, measure(), seats).join("\n"))}`);
}

function describeComparison({
  bot,
  weaker,
  stronger,
  rounds,
  better,
  worse,
}: BotComparison): string {
  if (stronger) return `${paint("green", "ok")}    bot:${bot} is stronger than bot:${weaker}`;
  return [
    `${paint("yellow", "note")}  bot:${bot} is no stronger than bot:${weaker}, as far as ${rounds} rounds show`,
    `It did better in ${better} and worse in ${worse}. Luck may decide the game, or the weaker bot may`,
    "already play it well. Lengthen the game, or write your own bots.",
  ].join("\n      ");
}

async function check(game: AnyGame, options: GameOptions, json?: boolean): Promise<void> {
  const checks = await checkGame(game, { options });
  const passed = checks.every(({ failure }) => !failure);
  if (!passed) process.exitCode = EXIT.failed;
  // The built-in games' bots are rated, and would only make the check slow.
  const bots = passed && game.plugIn ? compareBots(game, resolveOptions(game, options)) : undefined;
  if (json) return printJson({ game: game.name, passed, checks, bots });
  for (const { name, failure, note } of checks) {
    print(
      failure
        ? `${paint("red", "FAIL")}  ${name}\n      ${printable(failure)}`
        : `${paint("green", "ok")}    ${name}`,
    );
    if (note) print(`${paint("yellow", "note")}  ${printable(note)}`);
  }
  for (const comparison of bots ?? []) print(describeComparison(comparison));
}

export function register(program: Command): void {
  const games = command(
    program,
    "games [game]",
    "list the games, show one's rules, or test your own",
    ["games", "games connect4 --option columns=9", "games --check ./my-game.mjs"],
  );
  withOptionFlag(withJson(games))
    .option("--check", "run the conformance tests on the game")
    .option("--seats <n>", "show the rules for this many players", count)
    .action(async (source: string | undefined, flags: Flags) => {
      if (source === undefined && flags.check)
        throw new InputError("Name the game to check: games --check ./my-game.mjs");
      if (source === undefined) return list(flags.json);
      const game = await loadGame(source);
      const options = parseOptions(flags.option);
      return flags.check ? check(game, options, flags.json) : describe(game, options, flags);
    });
}
