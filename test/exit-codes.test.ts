import { writeFileSync } from "node:fs";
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
