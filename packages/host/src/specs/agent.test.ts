import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { defineAgent, isPaired, parseAgent } from "./agent.ts";

test("a query gives settings, and only those that affect play name the agent", () => {
  expect(parseAgent("ollama:llama3.2:3b?strategy=cautious&constrain=true&price=1/2")).toEqual({
    name: "ollama:llama3.2:3b?strategy=cautious&constrain=true",
    spec: "ollama:llama3.2:3b",
    settings: { strategy: "cautious", constrain: true },
    hosting: { price: { input: 1, output: 2 } },
  });
});

test("a name comes before the first colon only", () => {
  expect(parseAgent("Zoë=Bot:Search")).toEqual({ name: "Zoë", spec: "bot:search" });
  expect(parseAgent("exec:run --level=3 ?x").spec).toBe("exec:run --level=3 ?x");
});

test("a chess engine takes a query too, and keeps a question mark that is its command's", () => {
  expect(parseAgent("uci:stockfish?nodes=100&weaken=50")).toMatchObject({
    name: "uci:stockfish?nodes=100&weaken=50",
    spec: "uci:stockfish",
    settings: { nodes: 100, weaken: 50 },
  });
  expect(parseAgent("uci:lc0 --weights=net-?.gz").spec).toBe("uci:lc0 --weights=net-?.gz");
});

test("a default that is spelled out is the same agent", () => {
  const { hosting: _, ...identity } = parseAgent("openai:m?memory=turn&max_tokens=16000");
  expect(identity).toEqual(parseAgent("openai:m"));
});

test.each([
  ["antropic:m", /Did you mean "anthropic"/],
  ["bot:", /as bot:NAME/],
  ["humn", /Did you mean "human"/],
  ["openai:m?efort=low", /Did you mean "effort"/],
  ["openai:m?nodes=5", /Unknown openai setting "nodes"/],
  ["openai:m?constrain=maybe", /constrain: .*boolean/],
  ["openai:m?constrain=true&memory=match", /cannot go with memory=match/],
  ["openai:m?strategy=./absent.md", /no such file/],
])("%s is refused with the cause", (spec, message) => {
  expect(() => parseAgent(spec)).toThrow(message);
});

test.each(["compatible:m@http://me:hunter2@127.0.0.1/v1", "openai:m?key_env=sk-hunter2"])(
  "a secret in %s is refused and not repeated",
  (spec) => {
    expect(() => parseAgent(spec)).toThrow(/variable/);
    expect(() => parseAgent(spec)).not.toThrow(/hunter2/);
  },
);

test("files are part of the identity by their contents, however lines end", () => {
  const folder = scratch();
  const identity = (text) => {
    writeFileSync(join(folder, "a.md"), text);
    return [
      defineAgent({ spec: "openai:m", strategy: "a.md" }, folder),
      defineAgent({ spec: "exec:x", files: ["a.md"] }, folder),
    ].map(({ settings }) => settings);
  };
  const clean = identity("one\ntwo\n");
  expect(clean[0]).toEqual({ strategy: "a.md", strategy_text: "one\ntwo" });
  expect(identity("one\r\ntwo\r\n")).toEqual(clean);
  expect(identity("one\rtwo\r")[0]).toEqual(clean[0]);
  expect(identity("one\nthree\n")[1]).not.toEqual(clean[1]);
});

test("agents that remember are not paired", () => {
  const agents = [
    { spec: "exec:x" },
    { spec: "exec:x", stateless: false },
    { spec: "remote:a" },
    { spec: "human" },
  ];
  expect(agents.map((agent) => isPaired(defineAgent(agent)))).toEqual([true, false, false, false]);
});

test("two values for one setting are refused, and not silently reduced to one", () => {
  const twice = "effort is given twice";
  expect(() => parseAgent("openai:m?effort=low&Effort=high")).toThrow(twice);
  expect(() => defineAgent({ spec: "openai:m?effort=low", effort: "high" })).toThrow(twice);
  expect(defineAgent({ spec: "openai:m?effort=low", effort: "low" }).settings).toEqual({
    effort: "low",
  });
});

test.each([
  ["openai:m", { max_tokens: undefined, tier: undefined }],
  ["openai:m", { body: {} }],
  ["bot:random", { effort: undefined }],
])("%s with the empty settings %o is the plain agent", (spec, settings) => {
  expect(defineAgent({ spec, ...settings })).toStrictEqual({ name: spec, spec });
});
