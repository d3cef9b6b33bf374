import { expect, test } from "vitest";
import { OTHER_MODEL_KEY } from "./metered.ts";

test.each([
  ["GOOGLE_API_KEY", true],
  ["GOOGLE_GENERATIVE_AI_API_KEY", true],
  ["AZURE_OPENAI_API_KEY", true],
  ["ANTHROPIC_AUTH_TOKEN", true],
  ["GOOGLE_MAPS_API_KEY", false],
  ["AZURE_SEARCH_API_KEY", false],
  ["OPENAI_API_KEY", false],
])("%s is the key of a model that cannot be metered: %s", (name, expected) => {
  expect(OTHER_MODEL_KEY.test(name)).toBe(expected);
});
