import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../../test/cli.ts";
import { readPlans } from "./plan.ts";

it("skips a torn plan that 0.1.0 left before the next one", () => {
  const released = new URL("../../../test/released/0.1.0/tournament/run.jsonl", import.meta.url);
  const plan = readFileSync(released, "utf8");
  const run = scratch();
  const raised = plan.replace('"budget":10', '"budget":25');
  writeFileSync(join(run, "run.jsonl"), `${plan}${plan.slice(0, 40)}\n${raised}`);
  expect(readPlans(run).map(({ budget }) => budget)).toEqual([10, 25]);
});
