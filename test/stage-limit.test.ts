import { dryRun } from "@tiltyard/tournament";
import { expect, test } from "vitest";

test("a Swiss tournament is planned up to 1,000 stages, and refused past them", async () => {
  const agents = Array.from({ length: 8 }, (_, number) => `a${number}=bot:random`);
  const plan = (stages) => dryRun({ agents, format: "swiss", rounds: 1, stages });
  expect((await plan(1000)).matches).toBe(8000);
  await expect(plan(10_000)).rejects.toThrow("at most 1000 stages");
});
