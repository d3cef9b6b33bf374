import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratch } from "./cli.ts";

const SCRIPT = fileURLToPath(new URL("../scripts/check-imports.mjs", import.meta.url));

function check(files) {
  const cwd = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const { status, stderr } = spawnSync(process.execPath, [SCRIPT], { cwd, encoding: "utf8" });
  return { status, stderr };
}

test("imports that point one way pass, and tests may import anything", () => {
  const files = {
    "packages/games/src/index.ts": 'export * from "./chess/rules.ts";',
    "packages/games/src/chess/rules.ts": 'import "../shared.ts"; import "@tiltyard/engine";',
    "packages/games/src/chess/rules.test.ts": 'import "@tiltyard/host"; import "../index.ts";',
    "apps/spectator/src/data.ts": 'export type * from "../../../packages/review/src/data.ts";',
  };
  expect(check(files)).toEqual({ status: 0, stderr: "" });
});

test("an import against the layers fails in every form", () => {
  const files = {
    "packages/engine/src/static.ts": 'import { a } from "@tiltyard/host";',
    "packages/engine/src/types.ts": 'import type { A } from "@tiltyard/host";',
    "packages/engine/src/inline.ts": 'type A = import("@tiltyard/host").A;',
    "packages/engine/src/dynamic.ts": 'await import("@tiltyard/host");',
    "packages/engine/src/relative.ts": 'export * from "../../host/src/a.ts";',
    "apps/spectator/src/value.tsx": 'export { a } from "@tiltyard/host";',
    "packages/new/src/index.ts": "",
  };
  const { status, stderr } = check(files);
  expect(status).toBe(1);
  for (const file of Object.keys(files).slice(0, -1)) {
    expect(stderr).toContain(`${file} imports packages/host`);
  }
  expect(stderr).toContain("packages/new has no row");
});

test("files of one folder that import each other fail, even for a type", () => {
  const { status, stderr } = check({
    "packages/host/src/a/one.ts": 'import "./two.ts";',
    "packages/host/src/a/two.ts": 'import type { A } from "./one.ts";',
    "packages/mcp/src/index.ts": 'export * from "./tools.ts";',
    "packages/mcp/src/tools.ts": 'import "./index.ts";',
  });
  expect(status).toBe(1);
  expect(stderr.replaceAll(/packages\/|src\//g, "").match(/^Cycle.*/gm)).toEqual([
    "Cycle: host/a/one.ts -> host/a/two.ts -> host/a/one.ts",
    "Cycle: mcp/index.ts -> mcp/tools.ts -> mcp/index.ts",
  ]);
});

test("folders that import each other fail, though no two files do", () => {
  const { status, stderr } = check({
    "packages/host/src/a/deep/one.ts": 'import "../../b/two.ts";',
    "packages/host/src/b/three.ts": 'import "../c/four.ts";',
    "packages/host/src/c/five.ts": 'import type { A } from "../a/six.ts";',
    "packages/mcp/src/listen.ts": 'import "./http/listener.ts";',
    "packages/mcp/src/http/listener.ts": 'import "../tokens.ts";',
  });
  expect(status).toBe(1);
  expect(stderr.replaceAll(/packages\/|src\//g, "").match(/^Cycle.*/gm)).toEqual([
    "Cycle: host/a -> host/b -> host/c -> host/a",
    "Cycle: mcp/http -> mcp/* -> mcp/http",
  ]);
});
