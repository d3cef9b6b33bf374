// A game's module in a folder with no install of Tiltyard, as under a global install.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, tiltyard } from "./cli.ts";

function folderWithGame() {
  const cwd = scratch();
  copyFileSync(new URL("../examples/high-card.mjs", import.meta.url), join(cwd, "high-card.mjs"));
  return cwd;
}

test("a copy of the example imports the library, on worker threads too", async () => {
  const cwd = folderWithGame();
  const agents = "--agent one=bot:random --agent two=bot:random";
  const command = `tournament --game ./high-card.mjs ${agents} --rounds 1000 --jobs 2 --json`;
  const done = await tiltyard(command.split(" "), { cwd });
  expect(done.code, done.stderr).toBe(0);
  expect(done.json().matches).toBe(2000);
});

test("a project's own install comes first, and another missing package is still named", async () => {
  const cwd = folderWithGame();
  mkdirSync(join(cwd, "node_modules/tiltyard"), { recursive: true });
  writeFileSync(join(cwd, "node_modules/tiltyard/index.js"), 'throw new Error("the local one");');
  writeFileSync(join(cwd, "local.mjs"), 'import "tiltyard";');
  writeFileSync(join(cwd, "other.mjs"), 'import "not-installed";');
  expect((await tiltyard(["games", "./local.mjs"], { cwd })).stderr).toContain("the local one");
  expect((await tiltyard(["games", "./other.mjs"], { cwd })).stderr).toContain("'not-installed'");
});

test("the check says when the bots are no stronger than each other, and still passes", async () => {
  const cwd = folderWithGame();
  const same = "const bot = ({ legal }) => legal[0];";
  const module = `import game from "./high-card.mjs"; ${same}
    export default { ...game, bots: { random: bot, greedy: bot, search: bot } };`;
  writeFileSync(join(cwd, "level.mjs"), module);
  const { code, stdout } = await tiltyard(["games", "--check", "./level.mjs"], { cwd });
  expect(stdout).toContain("bot:greedy is no stronger than bot:random");
  expect(stdout).toContain("bot:search is no stronger than bot:greedy");
  expect(code).toBe(0);
});
