import { expect, test } from "vitest";
import { shortNames, withShortNames } from "./short-names.ts";

const long = "a-very-long-name-of-one-team";

test.each([
  { "bot:greedy": "bot:greedy", "openai:gpt-6-luna": "openai:gpt-6-luna" },
  {
    "anthropic:claude-sonnet-5-6?max_tokens=1000": "claude-sonnet-5-6",
    "openrouter:qwen/qwen3?max_tokens=1000": "qwen3",
    "compatible:kimi@http://127.0.0.1:80/v1?max_tokens=1000": "kimi",
    "bot:greedy": "bot:greedy",
  },
  {
    "openai:luna?effort=low&max_tokens=9": "luna effort=low",
    "openai:luna?effort=high&max_tokens=9": "luna effort=high",
  },
  { "compatible:qwen@http://one.test/v1": "qwen (one.test)", "ollama:qwen": "qwen (ollama)" },
  { "compatible:qwen3-32b #12ab34": "qwen3-32b #12ab34", "qwen3-32b": "qwen3-32b" },
  { [`${long}1${long}`]: `${long}1${long}`, [`${long}2${long}`]: `${long}2${long}` },
])("gives short, distinct names: %j", (names) => {
  expect(Object.fromEntries(shortNames(Object.keys(names)))).toEqual(names);
});

test("a report says what its short names stand for", () => {
  const name = "anthropic:claude-sonnet-5-6";
  expect(withShortNames([{ notes: [`${name} won.`] }], [name])).toEqual([
    { title: "Agents", notes: [`claude-sonnet-5-6: ${name}`] },
    { notes: ["claude-sonnet-5-6 won."] },
  ]);
});
