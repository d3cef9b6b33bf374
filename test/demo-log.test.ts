import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { tiltyard } from "./cli.ts";

test.each(["demo", "demo-mafia"])("examples/%s.jsonl verifies", async (name) => {
  const log = fileURLToPath(new URL(`../examples/${name}.jsonl`, import.meta.url));
  const { code, stdout } = await tiltyard(["verify", log]);
  expect(stdout).toContain("1 of 1 log verified");
  expect(code).toBe(0);
});

test("the trained models' example has today's prompts", async () => {
  const log = fileURLToPath(new URL("../examples/local-models.jsonl", import.meta.url));
  const { stdout } = await tiltyard(["verify", "--rerun", log]);
  expect(stdout).toContain("20 model calls with the same prompts");
});

test("demo-mafia shows what each language model thought beside what it said", async () => {
  const { stdout } = await tiltyard(["replay", "demo-mafia", "--print"]);
  expect(stdout).toContain("Ash (language model)");
  expect(stdout).toMatch(/"Badge on the table: I am the detective.*\n +thinks: "I am the mafioso/);
});
