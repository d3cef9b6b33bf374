import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratch, tiltyard } from "./cli.ts";

const HIGH_CARD = fileURLToPath(new URL("../examples/high-card.mjs", import.meta.url));

test("the command printed to resume a match of one's own game works as it stands", async () => {
  const cwd = scratch();
  const stopped = await tiltyard(["match", HIGH_CARD, "human", "bot:random"], { cwd });
  expect(stopped.code).toBe(3);
  const [, words] = /To resume: tiltyard (.*)/.exec(stopped.stderr);
  const resumed = await tiltyard([...words.split(" "), "--json"], { cwd, input: "resign\n" });
  expect(resumed.json().result.reason).toBe("resigned");
});

test("a game that Node reads as CommonJS is told which name to take", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "package.json"), '{ "type": "commonjs" }');
  writeFileSync(join(cwd, "game.js"), "export default {};");
  const { code, stderr } = await tiltyard(["games", "--check", "./game.js"], { cwd });
  expect(code).toBe(2);
  expect(stderr).toContain("name it .mjs");
});
