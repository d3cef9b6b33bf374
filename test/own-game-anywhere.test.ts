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
