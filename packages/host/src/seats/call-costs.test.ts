import { expect, test } from "vitest";
import { parseAgent } from "../specs/agent.ts";
import { CallCosts } from "./call-costs.ts";

test("a call that waited for the budget reserves again if a dearer one was seen meanwhile", async () => {
  const costs = new CallCosts().of(parseAgent("compatible:m@http://127.0.0.1:1?price=1/1"));
  const steps = [];
  await costs.reserve(0.1, new AbortController().signal, async (usd) => {
    steps.push(usd);
    costs.learn({ cost_usd: 0.5, tokens: { output: 50_000 } });
    return { release: async () => steps.push("released") };
  });
  expect(steps).toEqual([0.1, "released", 1]);
});
