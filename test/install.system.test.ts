import { execFile } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { scratch } from "./cli.ts";

const checkout = fileURLToPath(new URL("..", import.meta.url));
const home = mkdtempSync(join(tmpdir(), "tiltyard-install-"));
const clone = join(home, "clone");
const MATCH = ["match", "clash", "bot:greedy", "bot:random", "--json"];

// The checkout's own install has filled npm's cache, so no registry is needed.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_|TURBO_|NODE_ENV|INIT_CWD)/.test(name),
);
const env = { ...Object.fromEntries(inherited), npm_config_offline: "true" };

async function run(cwd, command, ...args) {
  return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}

function expectPlayed(output) {
  expect(JSON.parse(output)).toMatchObject({ game: "clash", result: { reason: "played" } });
}

function project() {
  const folder = scratch();
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  return folder;
}

let firstRun = "";
const sources = { "a tarball": "", "a git URL": `git+${pathToFileURL(clone)}` };

beforeAll(async () => {
  await run(home, "git", "clone", "--quiet", checkout, clone);
  firstRun = await run(clone, "npm", "start");
  const tarball = await run(clone, "npm", "pack", "--silent", "--pack-destination", home);
  sources["a tarball"] = `file:${join(home, tarball.trim())}`;
});

afterAll(() => rmSync(home, { recursive: true, force: true }));

test("npm start in a fresh clone plays a clash, prints what to paste, and changes no file", async () => {
  expect(firstRun).toMatch(/Scores: /);
  for (const next of ["anthropic:", "openai:", "constrain=true"]) expect(firstRun).toContain(next);
  const [replay] = /npm start -- replay \S+/.exec(firstRun);
  expect(await run(clone, "sh", "-c", replay)).toMatch(/Scores: /);
  expect(await run(clone, "git", "status", "--porcelain")).toBe("");
});

describe.each(Object.keys(sources))("from %s", (kind) => {
  test("a global install plays a match", async () => {
    const folder = scratch();
    await run(folder, "npm", "install", "--global", "--prefix", folder, sources[kind]);
    expectPlayed(await run(folder, join(folder, "bin/tiltyard"), ...MATCH));
  });

  test("npx plays a match", async () => {
    expectPlayed(await run(scratch(), "npx", "--yes", sources[kind], ...MATCH));
  });

  test("a local install has the command, the library with its types, and room for a game", async () => {
    const folder = project();
    await run(folder, "npm", "install", sources[kind]);
    const tiltyard = (...args) => run(folder, join(folder, "node_modules/.bin/tiltyard"), ...args);
    expectPlayed(await tiltyard(...MATCH));
    expect(await tiltyard("replay", "demo")).toMatch(/Scores: /);
    await tiltyard("export", "demo", "--out", "fight.gif");
    expect(readFileSync(join(folder, "fight.gif"), "latin1")).toMatch(/^GIF89a/);
    expect(existsSync(join(folder, "node_modules/zod"))).toBe(false);
    const notices = readFileSync(
      join(folder, "node_modules/tiltyard/dist/THIRD-PARTY-NOTICES.txt"),
      "utf8",
    );
    expect(notices).toMatch(/^chess\.js .*BSD/m);
    expect(notices).toContain("SIL OPEN FONT LICENSE");
    expect(notices).not.toMatch(/^\S+ [\d.]+ \(.*GPL/m);

    copyFileSync(
      join(folder, "node_modules/tiltyard/examples/high-card.mjs"),
      join(folder, "game.mjs"),
    );
    expect(await tiltyard("games", "--check", "./game.mjs")).not.toContain("FAIL");

    const program = `import { playMatch } from "tiltyard";
      const report = await playMatch({ game: "./game.mjs", agents: ["bot:search", "bot:random"] });
      console.log(report.result?.reason);`;
    writeFileSync(join(folder, "use.js"), program);
    expect(await run(folder, process.execPath, "use.js")).toBe("played\n");

    const typeCheck = (source) => {
      writeFileSync(join(folder, "use.ts"), source);
      const types = ["--typeRoots", join(checkout, "node_modules/@types"), "--types", "node"];
      const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", ...types];
      return run(folder, join(checkout, "node_modules/.bin/tsc"), ...flags, "use.ts").catch(
        (error) => error.stdout,
      );
    };
    expect(await typeCheck(program)).toBe("");
    expect(await typeCheck(program.replace("result?.reason", "result?.rason"))).toContain(
      "'rason' does not exist",
    );
    expect(await typeCheck(program.replace("agents:", "agent:"))).toContain(
      "'agent' does not exist",
    );
  });
});
