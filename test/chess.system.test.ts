import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatLines, logOf, resolveOptions, seededOpening } from "@tiltyard/engine";
import { chess } from "@tiltyard/games";
import { expect, onTestFinished, test } from "vitest";
import { toPgn } from "../packages/games/src/chess/pgn.ts";
import { programEnvironment } from "../packages/host/src/seats/program.ts";
import { UciEngine } from "../packages/host/src/seats/uci-engine.ts";
import { scratch, tiltyard } from "./cli.ts";
import { botMatch, played, recorded } from "./table.ts";

const CONFIG = `agents:
  full: { spec: "uci:stockfish", nodes: 3000 }
  weak: { spec: "uci:stockfish", nodes: 3000, weaken: 300 }
`;

async function match(...words) {
  const cwd = scratch();
  writeFileSync(join(cwd, "tiltyard.yaml"), CONFIG);
  const run = await tiltyard(["match", "chess", ...words, "--json"], { cwd });
  expect(run.code, run.stderr).toBe(0);
  return run.json();
}

test("Stockfish mates the search bot, and its own weakened self", async () => {
  expect((await match("bot:search", "full", "--seed", "1")).result).toMatchObject({
    winner: 1,
    ending: "checkmate",
  });
  expect((await match("full", "weak", "--seed", "1")).result.winner).toBe(0);
});

test("weakened play repeats for a seed, and differs for another", async () => {
  const moves = async (seed) =>
    (await match("weak", "weak", "--seed", seed, "--option", "plies=30")).moves;
  const first = await moves("1");
  expect(await moves("1")).toEqual(first);
  expect(await moves("2")).not.toEqual(first);
});

test("Stockfish finds the seeded openings level", async () => {
  const engine = new UciEngine({ line: "stockfish", env: programEnvironment() });
  onTestFinished(() => engine.end());
  await engine.handshake();
  const edges = [];
  for (let seed = 0; seed < 60; seed++) {
    const { state } = played(chess, seededOpening(chess, resolveOptions(chess), 2, String(seed)));
    edges.push(Math.abs((await engine.analyse(state, 30_000)).lines[0].centipawns));
  }
  expect(edges.filter((edge) => edge < 100).length).toBeGreaterThanOrEqual(54);
  expect(Math.max(...edges)).toBeLessThan(250);
});

test("grade names the move that allows mate, and grades again only for other nodes", async () => {
  const log = join(scratch(), "match.jsonl");
  const opening = ["e4", "e5", "Bc4", "Nc6", "Qh5"];
  writeFileSync(log, formatLines(recorded(chess, ["Nf6", "Qxf7"], { opening }).lines));
  const grade = async (nodes) =>
    (await tiltyard(["grade", log, "--nodes", nodes, "--json"])).json();
  const { moves, games } = await grade("5000");
  expect(moves).toMatchObject([
    {
      agent: "two",
      turn: 3,
      grade: { blunder: true, best: expect.stringMatching(/^(g6|Qe7|Qf6)$/) },
    },
    { agent: "one", move: "Qxf7#", grade: { loss: 0 } },
  ]);
  expect(games[0].basis).toMatch(/^an estimate by Stockfish .* at 5000 nodes$/);
  expect((await grade("6000")).games[0].basis).toContain("6000 nodes");
});

test("pgn-extract reads every kind of match without complaint", () => {
  const logs = [1, 2, 3, 4, 5, 6].map((seed) => {
    const { steps } = botMatch(chess, ["random", seed % 2 ? "random" : "greedy"], seed);
    return recorded(
      chess,
      steps.map(({ moves }) => moves[0].move),
    ).lines;
  });
  logs.push(
    recorded(chess, ["e5", "Ke2"], { options: { fen: "4k3/4p3/8/8/8/8/8/4K3 b - - 0 31" } }).lines,
  );
  const unplayed = recorded(chess, []);
  unplayed.referee.forfeit([0], "resigned");
  const talkative = recorded(chess, [], { names: ['"]\n[Event "x', `é棋${"\\".repeat(150)}`] });
  for (const say of ["} 1-0 {", "% ; (", '[Event "x"]', "w".repeat(200), "棋".repeat(99)]) {
    const [seat] = talkative.referee.toMove;
    talkative.referee.move(seat, { move: talkative.referee.seatView(seat).legal[0], say });
  }
  talkative.referee.forfeit([0, 1], "timeout");
  logs.push(unplayed.lines, talkative.lines);

  const input = logs.map((lines) => toPgn(logOf(lines))).join("");
  const read = spawnSync("pgn-extract", ["-s", "--quiet"], { input, encoding: "utf8" });
  expect([read.error, read.status, read.stderr]).toEqual([undefined, 0, ""]);
  expect(read.stdout.match(/^\[White /gm)).toHaveLength(logs.length);
});
