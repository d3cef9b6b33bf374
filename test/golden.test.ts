import { fileURLToPath } from "node:url";
import { replayLog, seatBot, verifyLog } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { loadGame } from "@tiltyard/host";
import { readLog } from "@tiltyard/store";
import { expect, test } from "vitest";
import { tiltyard } from "./cli.ts";

const golden = fileURLToPath(new URL("golden", import.meta.url));

test("every game's golden match replays, with the same prompts and no key", async () => {
  const report = (await tiltyard(["verify", "--rerun", golden, "--json"])).json();
  expect(report).toMatchObject({ problems: [], verified: builtInGames.length });
  expect(report.calls).toBeGreaterThan(builtInGames.length);
});

test.each([
  ["bargain", { turns: 12 }],
  ["chess", { plies: 299 }],
  ["clash", { tide: 5 }],
  ["connect4", { rows: 7 }],
  ["holdem", { carry: true }],
  ["leduc", { hands: 11 }],
  ["liars-dice", { wild: false }],
  ["mafia", { rounds: 3 }],
  ["scuttle", { length: 19 }],
])("a log of %s with the options changed to %j fails at its first state", async (name, change) => {
  const log = readLog(`${golden}/${name}.jsonl`);
  Object.assign(log.header.options, change);
  expect(verifyLog(await loadGame(name), log)).toEqual({
    status: "failed",
    line: 1,
    fault: "the state differs from the recorded digest",
  });
});

test.each(builtInGames.map((game) => [game.name, game]))(
  "the bots of %s still play their golden moves",
  (name, game) => {
    const log = readLog(`${golden}/${name}.jsonl`);
    const { agents, seed } = log.header;
    const chosen = new Map();
    replayLog(game, log, (_, referee) => {
      for (const seat of referee.toMove.filter((seat) => seat > 0)) {
        const key = `${seat} ${referee.turn(seat)}`;
        const bot = seatBot(game, agents[seat].spec.replace("bot:", ""), seed, seat);
        if (!chosen.has(key)) chosen.set(key, bot(referee.turn(seat), referee.seatView(seat)).move);
      }
    });
    const moves = log.lines.filter(({ type, seat }) => type === "move" && seat > 0);
    expect(chosen).toEqual(new Map(moves.map(({ seat, turn, move }) => [`${seat} ${turn}`, move])));
    expect(chosen.size).toBeGreaterThan(0);
  },
);
