import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Tokens } from "@tiltyard/mcp";
import { expect, test, vi } from "vitest";
import { playAgent } from "../packages/tiltyard/src/index.ts";
import { scratch, start, tiltyard } from "./cli.ts";
import { logsIn } from "./runs.ts";

const LIBRARY = new URL("../dist/index.js", import.meta.url).href;
const until = (fact) => vi.waitUntil(fact, { timeout: 120_000, interval: 20 });
const firstLegal = ({ legal_moves }) => ({ move: legal_moves[0] });

async function open(names, more) {
  const cwd = scratch();
  const tokens = new Tokens(join(cwd, "class"));
  const held = Object.fromEntries(names.map((name) => [name, tokens.add(name)]));
  const args = ["tournament", "--game", "leduc", "--option", "hands=1", "--seed", "42", "--json"];
  const host = start([...args, "--data", "class", "--port", "0", "--out", "run", ...more], { cwd });
  const [url] = await until(() => /http:\S+\/mcp/.exec(host.output.stderr));

  /** Plays until it is told that no match is left, and gives how many it played. */
  async function attend(name, choose = firstLegal) {
    let matches = 0;
    while (await playAgent(choose, { url, token: held[name], game: "leduc" })) matches++;
    return matches;
  }
  return { cwd, host, attend, logs: () => logsIn(join(cwd, "run")) };
}

test("a class of 30 plays on although some are late, one never comes and one dies", async () => {
  const names = Array.from({ length: 30 }, (_, index) => `student${10 + index}`);
  const [absentee, casualty, ...present] = names;
  const { host, attend, logs } = await open(names, [
    "--rounds",
    "1",
    "--clock",
    "10",
    "--wait",
    "5",
  ]);
  let turns = 0;
  const dying = attend(casualty, (observation) => {
    if (++turns > 4) throw new Error("The laptop died.");
    return firstLegal(observation);
  }).catch(() => {});
  const early = present.slice(5).map((name) => attend(name));
  await until(() => logs().length > 100);
  const late = present.slice(0, 5).map((name) => attend(name));
  const played = await Promise.all([...late, ...early, dying]);

  const { code, json } = await host.done;
  const { absent, standings } = json();
  const row = (name) => standings.find(({ agent }) => agent === name);
  expect([code, absent]).toEqual([0, [absentee, casualty]]);
  expect(row(absentee).matches).toBe(0);
  expect(standings.filter(({ forfeits }) => forfeits > 0)).toEqual([
    expect.objectContaining({ agent: casualty, forfeits: 1 }),
  ]);
  const among = logs().filter(([{ agents }]) => agents.every(({ name }) => name !== casualty));
  expect(among).toHaveLength(28 * 27);
  expect(played.slice(0, 28).reduce((sum, matches) => sum + matches)).toBe(
    2 * among.length + (logs().length - among.length),
  );
  // Outside agents remember, so none meets a seed twice.
  expect(new Set(logs().map(([{ seed }]) => seed)).size).toBe(logs().length);
});

test("the same command later plays just the matches that an absentee missed", async () => {
  const more = ["--rounds", "2", "--wait", "3", "--agent", "bot:greedy"];
  const { cwd, host, attend } = await open(["ada", "bob"], more);
  expect(await attend("ada")).toBe(4);
  expect((await host.done).json()).toMatchObject({ matches: 4, absent: ["bob"] });
  const tokens = new Tokens(join(cwd, "class"));
  const again = start(["resume", "run", "--data", "class", "--json"], { cwd });
  const [url] = await until(() => /http:\S+\/mcp/.exec(again.output.stderr));
  await Promise.all(
    ["ada", "bob"].map(async (name) => {
      tokens.revoke(name);
      const token = tokens.add(name);
      while (await playAgent(firstLegal, { url, token, game: "leduc" }));
    }),
  );
  expect((await again.done).json()).toMatchObject({ matches: 12, unrated: 0, absent: [] });
});

test("programs play in a tournament, and one that crashes stops nothing else", async () => {
  const cwd = scratch();
  const source = `import { playAgent } from "${LIBRARY}";
    await playAgent(({ legal_moves }) => ({ move: legal_moves[0] }));`;
  writeFileSync(join(cwd, "agent.mjs"), source);
  writeFileSync(join(cwd, "crash.mjs"), "throw new Error('broken');");
  const agents = ["good=exec:node agent.mjs", "bad=exec:node crash.mjs", "bot:random"];
  const args = ["tournament", "--rounds", "1", "--out", "run", "--json"];
  args.push(...agents.flatMap((agent) => ["--agent", agent]));
  const { code, json } = await tiltyard(args, { cwd });
  expect([code, json().matches]).toEqual([0, 6]);
  expect(json().standings.at(-1)).toMatchObject({ agent: "bad", forfeits: 4 });
  expect(
    readdirSync(join(cwd, "run/matches")).filter((name) => name.endsWith(".stderr")),
  ).toHaveLength(4);

  // With no files named, only `resume` trusts the programs to be what they were.
  const again = await tiltyard(args, { cwd });
  expect([again.code, again.stderr]).toEqual([2, expect.stringContaining("may have changed")]);
  expect((await tiltyard(["resume", "run", "--json"], { cwd })).json().matches).toBe(6);
  expect((await tiltyard(["resume", join(cwd, "run")])).stderr).toContain("--trust");
});
