import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, tiltyard } from "./cli.ts";

test.each([
  ["an uncaught error", 'setTimeout(() => { throw new Error("stray"); })'],
  ["an unhandled rejection", 'Promise.reject(new Error("stray"))'],
])("%s exits 4, and never 1, which means a regression", async (_, stray) => {
  const cwd = scratch();
  writeFileSync(
    join(cwd, "game.mjs"),
    `${stray}; await new Promise((go) => setTimeout(go, 9000));`,
  );
  const agents = ["--candidate", "bot:greedy", "--baseline", "bot:random"];
  const { code, json } = await tiltyard(["gate", "--game", "./game.mjs", ...agents, "--json"], {
    cwd,
  });
  expect([code, json()]).toEqual([4, { error: "stray" }]);
});

test.each(["tournament", "import games.pgn"])("%s refuses an empty --out", async (words) => {
  const cwd = scratch();
  const { code, stderr } = await tiltyard([...words.split(" "), "--out", ""], { cwd });
  expect([code, readdirSync(cwd)]).toEqual([2, []]);
  expect(stderr).toContain("It must be a folder.");
});

test("a format in any letter case replaces the config's, with its rounds and stages", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "tiltyard.yaml"), "format: swiss\nstages: 2\nrounds: 3\n");
  const words = ["tournament", "--format", "Adaptive", "--dry-run", "--json"];
  expect((await tiltyard(words, { cwd })).json().format).toBe("adaptive");
});
