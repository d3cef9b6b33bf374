import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { storedReplay } from "@tiltyard/review";
import { expect, onTestFinished, test } from "vitest";

test("a redacted replay does not give away the spec of an agent that has no name", () => {
  const folder = mkdtempSync(join(tmpdir(), "tiltyard-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const demo = readFileSync(new URL("../../../../examples/demo.jsonl", import.meta.url), "utf8");
  const path = join(folder, "match.jsonl");
  writeFileSync(path, demo.replace('"language-model"', '"exec:agent --key SECRET"'));
  expect(JSON.stringify(storedReplay(path, {}))).toContain("SECRET");
  expect(JSON.stringify(storedReplay(path, { redact: true }))).not.toContain("SECRET");
});
