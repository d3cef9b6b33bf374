import { expect, test } from "vitest";
import { publicName } from "./public-name.ts";

const LAB = "compatible:m@http://lab/v1";
const MODEL = "ollama:qwen3:8b";

test.each([
  ["exec:run --key k", "exec:run --key k", {}, "exec"],
  ["uci:/home/ada/engine?nodes=5", "uci:/home/ada/engine", { nodes: 5 }, "uci"],
  [`${LAB}?effort=low`, LAB, { effort: "low" }, "compatible:m?effort=low"],
  ["compatible:/ada/m.gguf@http://lab", "compatible:/ada/m.gguf@http://lab", {}, "compatible"],
  [`${MODEL}?system=a&effort=b`, MODEL, { system: "a&effort=b" }, MODEL],
  [`${MODEL}?strategy=/ada/s.md`, MODEL, { strategy: "s.md", strategy_text: "Win." }, MODEL],
  [`${MODEL}?unheard_of=x`, MODEL, { unheard_of: "x" }, MODEL],
  ["pro/Never fold/low", MODEL, { system: "Never fold", effort: "low" }, "pro/low"],
  ["pro/stem/bold", MODEL, { system: "From a file", strategy: "bold" }, "pro/bold"],
  ["mine/python /ada/a.py", "exec:python /ada/a.py", {}, "mine"],
  ["lab/m@http://lab/v1", LAB, {}, "lab"],
])("%s keeps only what is public", (name, spec, settings, shown) => {
  expect(publicName({ name, spec, settings }).split(/ #[\da-f]{6}$/)).toEqual([shown, ""]);
});

test.each([
  ["ada", "remote:ada", {}],
  ["Zoë 蟹", "exec:run --key k", {}],
  ["team/alpha", "exec:python a.py", { files: { "a.py": "00" } }],
  ["meta/llama", "compatible:meta/llama@http://lab", { system: "Win." }],
  ["bot:search", "bot:search", {}],
  ["uci:stockfish?nodes=5", "uci:stockfish", { nodes: 5 }],
  ["bot:search (baseline)", "bot:search", {}],
  [`${MODEL}?strategy=Bold&effort=low`, MODEL, { strategy: "bold", effort: "low" }],
  ["pro/bold/temperature=0.5", MODEL, { strategy: "bold", system: "Win.", temperature: 0.5 }],
])("%s hides nothing, and stays", (name, spec, settings) => {
  expect(publicName({ name, spec, settings })).toBe(name);
});

test("agents that would look alike differ by their tags", () => {
  const [one, other] = ["exec:one", "exec:other"].map((spec) => publicName({ name: spec, spec }));
  expect(one).not.toBe(other);
});
