import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "@tiltyard/engine";
import { playMatch } from "@tiltyard/host";
import { expect, test, vi } from "vitest";
import { defineAgent } from "../packages/tiltyard/src/index.ts";
import { scratch } from "./cli.ts";

const ENGINE = fileURLToPath(new URL("./fake-engine.mjs", import.meta.url));

async function against(script, settings = {}, request = {}) {
  const folder = scratch();
  vi.stubEnv("HOME", folder);
  vi.stubEnv("XDG_DATA_HOME", folder);
  const agent = defineAgent({ spec: `uci:node '${ENGINE}' ${script}`, ...settings }, folder);
  const report = await playMatch({
    game: "chess",
    agents: [agent, "bot:random"],
    seed: "1",
    out: null,
    ...request,
  });
  return { ...report, engine: JSON.parse(readFileSync(join(folder, "engine.json"), "utf8")) };
}

/** A process that has ended may wait a while to be reaped. */
function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("an engine's moves are recorded in SAN, it gets only the variables it names, and a crash forfeits", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", "dummy");
  vi.stubEnv("TABLES", "here");
  const { moves, result, engine } = await against("g1f3", { env: ["TABLES"] });
  expect(moves[0]).toEqual({ seat: 0, move: "Nf3" });
  expect(result).toMatchObject({ winner: 1, reason: "crashed" });
  expect(engine.env).toContain("TABLES");
  expect(engine.env).not.toContain("ANTHROPIC_API_KEY");
});

test.each([
  ["hang", "timeout", 0.2],
  ["flood", "crashed", 60],
  ["e2e5 0000 none", "illegal_moves", 60],
])("an engine that answers %s forfeits as %s, and is ended", async (script, reason, clock) => {
  const { result, engine } = await against(script, {}, { clock });
  expect(result).toMatchObject({ winner: 1, reason });
  await vi.waitFor(() => expect(isRunning(engine.pid)).toBe(false));
});

test("an engine that cannot be weakened stops the match before it is played", async () => {
  const { result, stopped } = await against("g1f3", { weaken: 50 });
  expect([result, stopped.message]).toEqual([null, expect.stringContaining("no MultiPV")]);
});

test("a missing program and another game are bad input", async () => {
  const match = (game, spec) => playMatch({ game, agents: [spec, "bot:random"], out: null });
  await expect(match("chess", "uci:no-such-engine")).rejects.toThrow(InputError);
  await expect(match("connect4", "uci:node")).rejects.toThrow("plays chess only");
});

test("an engine that takes 12 s to start plays, and its start is off its clock", async () => {
  const notices = [];
  const notify = (notice) => notices.push(notice);
  const { moves } = await against("slow 12 g1f3", {}, { clock: 5, notify });
  expect(moves[0]).toEqual({ seat: 0, move: "Nf3" });
  expect(notices[0]).toMatch(/Waiting up to 60 s/);
}, 90_000);
