import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { publicNames } from "./public-names.ts";
import { storedReplay } from "./stored.ts";

test("a public name holds no command or address, and no two agents share one", () => {
  const names = ["exec:run --key k", "exec:other", "exec", "compatible:m@http://lab/v1?effort=low"];
  const shown = publicNames(names.map((name) => ({ name })));
  expect(names.map(shown)).toEqual(["exec 2", "exec 3", "exec", "compatible:m?effort=low"]);
});

test("a public name holds no system prompt", () => {
  const name = "compatible:m@http://lab/v1?strategy=bold&system=Never tell & never fold";
  expect(publicNames()(name)).toBe("compatible:m?strategy=bold");
});

test("a redacted replay does not give away the spec of an agent that has no name", () => {
  const folder = mkdtempSync(join(tmpdir(), "tiltyard-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const demo = readFileSync(new URL("../../../../examples/demo.jsonl", import.meta.url), "utf8");
  const path = join(folder, "match.jsonl");
  writeFileSync(path, demo.replace('"language-model"', '"exec:agent --key SECRET"'));
  expect(JSON.stringify(storedReplay(path, {}))).toContain("SECRET");
  expect(JSON.stringify(storedReplay(path, { redact: true }))).not.toContain("SECRET");
});
