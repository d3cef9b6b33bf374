import { readdirSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { clientSetup, SETUP_CLIENTS } from "@tiltyard/host";
import { expect, it } from "vitest";
import { playOut, stdioAgent } from "./arena.ts";
import { scratch, tiltyard } from "./cli.ts";

it("plays on stdio in either era, with two processes on one folder", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "tiltyard.yaml"), "games: [./a-strangers-game.js]");
  const agents = await Promise.all(["modern", "legacy"].map((era) => stdioAgent([], { era, cwd })));
  const play = async (agent) =>
    playOut(agent, await agent.call("join_match", { game: "connect4" }));
  await Promise.all(agents.map(play));
  await agents[1].call("get_standings");
  const { standings } = (await agents[0].call("get_standings")).ladders.connect4;
  expect(standings).toMatchObject([
    { agent: "bot:greedy", matches: 2 },
    { agent: "assistant", matches: 2 },
  ]);
  const files = readdirSync(cwd, { recursive: true });
  expect(files.filter((file) => /tiltyard.*matches.*jsonl$/.test(file))).toHaveLength(2);
});

it("prints a set-up that works from any folder", async () => {
  const cwd = scratch();
  const printed = await tiltyard(["mcp", "--setup", "Claude-Desktop", "--data", "my data"], {
    cwd,
  });
  const { command, args } = printed.json().mcpServers.tiltyard;
  expect([command, args[0], args[3]].every(isAbsolute)).toBe(true);
  expect(args).toEqual([
    expect.stringMatching(/cli\.js$/),
    "mcp",
    "--data",
    expect.stringMatching(/my data$/),
  ]);
});

it("has a line for each client, with shell words quoted", () => {
  const target = { url: "http://[::1]:7411/mcp", token: "TOKEN" };
  for (const client of SETUP_CLIENTS) {
    const { where, line } = clientSetup(client, target);
    expect(line).toContain(where === "run" ? `'${target.url}'` : `"${target.url}"`);
    expect(clientSetup(client, { args: ["--data", "/a b"] }).line).toMatch(/['"]\/a b['"]/);
  }
  expect(() => clientSetup("curser", target)).toThrow(/Did you mean "cursor"/);
});

it("prints a new token alone on stdout", async () => {
  const { code, stdout } = await tiltyard(["token", "add", "ada"]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^tilt_[\da-f]{32}\n$/)]);
});
