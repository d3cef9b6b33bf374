// Every built-in game: how fast it plays, how long its bots think, how they rank, and grading.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type AnyGame, at, formatLines, levelNames, playBots, seatBot } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { botMatch, duel, newMatch, recorded } from "../test/table.ts";
import { type Bench, CLI, inScratch, milliseconds, type Row } from "./measure.ts";
import { peerMovesPerSecond } from "./peers/peers.ts";

const BOTS = ["random", "greedy", "search"];

/** Twice TextArena's moves a second, and the same as a multiple of boardgame.io's Connect Four. */
const TARGETS: Record<string, { moves: number; timesPeer: number }> = {
  holdem: { moves: 42_000, timesPeer: 5.3 },
  "liars-dice": { moves: 90_000, timesPeer: 11.4 },
};

/** Rounds between two bots, by what they cost and by how much luck decides. */
const ROUNDS: Record<string, number> = {
  chess: 4,
  clash: 6,
  connect4: 25,
  holdem: 300,
  leduc: 300,
  "liars-dice": 300,
  bargain: 1000,
  mafia: 200,
  scuttle: 100,
};

function movesPerSecond(game: AnyGame, seats: number, seconds: number): number {
  const names = new Array<string>(seats).fill("random");
  const start = performance.now();
  let moves = 0;
  for (let seed = 0; performance.now() - start < 1000 * seconds; seed++) {
    const referee = newMatch(game, { names, seed });
    playBots(referee, names);
    for (const step of referee.steps) moves += step.moves.length;
  }
  return (1000 * moves) / (performance.now() - start);
}

function speedRows(game: AnyGame, peer: number): Row[] {
  const feature = `${game.name}, random bots`;
  const target = TARGETS[game.name];
  movesPerSecond(game, game.seats.min, 0.4);
  return [...new Set([game.seats.min, game.seats.max])].flatMap((seats) => {
    const through = `referee, ${seats} seats`;
    const value = movesPerSecond(game, seats, 0.8);
    const row = { feature, through, value, unit: "moves/s", atLeast: target?.moves };
    if (!target) return [row];
    const unit = "× boardgame.io's Connect Four";
    return [row, { feature, through, value: value / peer, unit, atLeast: target.timesPeer }];
  });
}

/** The milliseconds of each decision, in rising order, over about half a second of self-play. */
function thinkingTimes(game: AnyGame, name: string, seats: number): number[] {
  const times: number[] = [];
  const begun = performance.now();
  for (let seed = 0; performance.now() - begun < 400; seed++) {
    const referee = newMatch(game, { names: new Array(seats).fill(name), seed });
    while (!referee.result && performance.now() - begun < 1500) {
      const seat = at(referee.toMove, 0);
      const [bot, seatView] = [seatBot(game, name, String(seed), seat), referee.seatView(seat)];
      const start = performance.now();
      const attempt = bot(referee.turn(seat), seatView);
      times.push(performance.now() - start);
      referee.move(seat, attempt);
    }
  }
  return times.sort((one, other) => one - other);
}

function botRows(game: AnyGame): Row[] {
  // The top level is the slowest, so it stands for them all.
  const levels = levelNames(game);
  const timed = Object.keys(game.bots).filter((name) => !levels.slice(0, -1).includes(name));
  return timed.flatMap((name) => {
    const atMost = name === "search" ? 50 : levels.includes(name) ? 100 : undefined;
    const sizes = atMost ? new Set([game.seats.min, game.seats.max]) : [game.seats.min];
    return [...sizes].flatMap((seats) => {
      const times = thinkingTimes(game, name, seats);
      const row = { feature: `${game.name}, bot:${name}`, unit: "ms a move" };
      const value = times.reduce((sum, time) => sum + time) / times.length;
      const mean = { ...row, through: `${seats} seats, mean`, value };
      if (!atMost) return [mean];
      const slow = at(times, Math.floor(0.95 * times.length));
      const tail = { ...row, through: `${seats} seats, 95th percentile`, value: slow };
      return [mean, tail].map((each) => ({ ...each, atMost }));
    });
  });
}

function strengthRows(game: AnyGame): Row[] {
  return [1, 2].map((level) => {
    const [weaker, stronger] = [at(BOTS, level - 1), at(BOTS, level)];
    const rounds = ROUNDS[game.name] ?? 10;
    const [own, other] = duel(game, stronger, weaker, rounds);
    // With teams, a fair share of the wins is not a half.
    const isOutcome = game.scoring === "outcome" && !game.teams;
    return {
      feature: `${game.name}, bot:${stronger} against bot:${weaker}`,
      through: `${game.seats.min * rounds} matches`,
      value: isOutcome ? own : own - other,
      unit: isOutcome ? "of a win" : "more a match",
      atLeast: isOutcome ? 0.55 : game.teams ? 0.05 : 0.1,
    };
  });
}

function gradingRows(game: AnyGame): Promise<Row[]> {
  return inScratch(async (folder) => {
    const { header, steps } = botMatch(game, ["search", "greedy"], 1);
    const moves = steps.flatMap((step) => step.moves.map(({ move }) => move));
    const opening = moves.slice(0, header.opening?.length ?? 0);
    const chosen = moves.slice(opening.length);
    const log = join(folder, "match.jsonl");
    writeFileSync(log, formatLines(recorded(game, chosen, { opening }).lines));
    const grade = () => execFileSync(process.execPath, [CLI, "grade", log], { stdio: "pipe" });
    const value = (await milliseconds(1, grade)) / 1000;
    const through = `command line, ${chosen.length} moves`;
    return [{ feature: `${game.name}, grading a match`, through, value, unit: "s" }];
  });
}

const bench: Bench = async () => {
  const peer = peerMovesPerSecond();
  const rows = builtInGames.flatMap((game) => speedRows(game, peer));
  for (const game of builtInGames) {
    // Strength comes first, so that the bots are warm when they are timed.
    rows.push(...strengthRows(game), ...botRows(game));
    if (game.judge?.grade || game.name === "chess") rows.push(...(await gradingRows(game)));
  }
  return rows;
};

export default bench;
