import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { verifyPath } from "./verify.ts";

test("an arena's tokens and ladder are not taken for logs that fail", async () => {
  const data = mkdtempSync(join(tmpdir(), "tiltyard-test-"));
  onTestFinished(() => rmSync(data, { recursive: true }));
  mkdirSync(join(data, "matches"));
  const demo = new URL("../../../examples/demo.jsonl", import.meta.url);
  copyFileSync(demo, join(data, "matches/one.jsonl"));
  for (const name of ["tokens", "ladder"]) writeFileSync(join(data, `${name}.jsonl`), "{}\n");
  const statuses = [];
  for await (const { status } of verifyPath(data)) statuses.push(status);
  expect(statuses).toEqual(["verified"]);
});
