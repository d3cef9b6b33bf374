import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { tiltyard } from "./cli.ts";

test.each(["demo", "local-models"])("examples/%s.jsonl verifies", async (name) => {
  const log = fileURLToPath(new URL(`../examples/${name}.jsonl`, import.meta.url));
  const { code, stdout } = await tiltyard(["verify", log]);
  expect(stdout).toContain("1 of 1 log verified");
  expect(code).toBe(0);
});
