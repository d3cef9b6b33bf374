import { calcPrice } from "@pydantic/genai-prices";
import fc from "fast-check";
import { expect, test } from "vitest";
import { listedPricing, NEWER_MODELS } from "./price-list.ts";
import { worstCost } from "./prices.ts";

const listed = (providerId, model) => listedPricing({ providerId }, model);

test.each([
  ["openai", "gpt-5.5-pro", 30, 180],
  ["anthropic", "claude-opus-5-6-20261201", 4, 20],
  ["google", "gemini-2.5-flash", 0.3, 2.5],
  ["openrouter", "anthropic/claude-sonnet-5.6", 2, 10],
])("%s sells %s at %d/%d", async (provider, model, input, output) => {
  const pricing = await listed(provider, model);
  expect(pricing({ input: 1000, output: 0 })).toBeCloseTo(input / 1000, 9);
  expect(pricing({ input: 0, output: 1000 })).toBeCloseTo(output / 1000, 9);
});

test.each([
  ["openai", "gpt-next"],
  ["anthropic", "claude-opus-5-7"],
  ["openrouter", "openrouter/auto"],
])("%s has no price for %s", async (provider, model) => {
  expect(await listed(provider, model)).toBeUndefined();
});

test("a compatible server is known by its address, not by its model's name", async () => {
  const at = (providerApiUrl, model) => listedPricing({ providerApiUrl }, model);
  expect(await at("https://api.x.ai/v1", "grok-4")).toBeDefined();
  expect(await at("http://127.0.0.1:8080/v1", "gpt-5")).toBeUndefined();
});

test("our own list holds only models that genai-prices lacks", () => {
  for (const name of Object.keys(NEWER_MODELS)) {
    const [providerId, model] = name.split("/");
    expect(calcPrice({}, model, { providerId }), name).toBeNull();
  }
});

test.each(["sonnet-5-6", "opus-5-6", "fable-5-2", "haiku-5-5", "sonnet-4-5"])(
  "a cache read of claude-%s costs at most a tenth of input",
  async (model) => {
    const pricing = await listed("anthropic", `claude-${model}`);
    const cached = pricing({ input: 9000, cache_read: 9000, output: 0 });
    expect(cached / pricing({ input: 9000, output: 0 })).toBeLessThan(0.1001);
  },
);

test("charges more for a long prompt where the vendor does", async () => {
  const pricing = await listed("anthropic", "claude-haiku-5-5");
  expect(pricing({ input: 100_000, output: 1000 })).toBeCloseTo(0.0105, 9);
  expect(pricing({ input: 200_000, output: 1000 })).toBeCloseTo(0.1025, 9);
});

test.each([
  ["gpt-5.5", "flex", 0.5],
  ["gpt-5.5", "priority", 2.5],
  ["gpt-6.2-sol", "flex", 0.5],
  ["gpt-6.2-sol", "default", 1],
])("%s in the %s tier costs %d times as much", async (model, tier, factor) => {
  const pricing = await listed("openai", model);
  const tokens = { input: 2000, cache_read: 1000, output: 500 };
  expect(pricing(tokens, tier) / pricing(tokens)).toBeCloseTo(factor, 9);
});

test.each(["gpt-6-luna", "gpt-6.2-sol", "gpt-5.5-pro"])(
  "reserves at least what any call to %s within the limits costs",
  async (model) => {
    const pricing = await listed("openai", model);
    const count = fc.nat(200_000);
    const covered = fc.property(count, count, count, count, (fresh, read, written, output) => {
      const input = fresh + read + written;
      const cost = pricing({ input, output, cache_read: read, cache_write: written });
      return cost <= worstCost(pricing, input, output);
    });
    fc.assert(covered, { seed: 1 });
  },
);
