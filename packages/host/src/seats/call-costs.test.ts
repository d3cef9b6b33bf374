import { setImmediate as tick } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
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

test.each([
  ["openai", "https://api.openai.com/v1/", 2],
  ["anthropic", "", 2],
  ["openai", "http://127.0.0.1:1/v1", 1],
  ["anthropic", "http://127.0.0.1:1", 1],
])("%s: with the base URL '%s' starts %i of its first two calls", async (kind, url, started) => {
  vi.stubEnv(`${kind.toUpperCase()}_BASE_URL`, url);
  onTestFinished(() => vi.unstubAllEnvs());
  const costs = new CallCosts().of(parseAgent(`${kind}:m?price=1/1`));
  const reserve = vi.fn(async () => ({}));
  for (const usd of [0.1, 0.1]) costs.reserve(usd, new AbortController().signal, reserve);
  await tick();
  expect(reserve).toHaveBeenCalledTimes(started);
});
