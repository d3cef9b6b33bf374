import { expect, test } from "vitest";
import { publicName } from "./public-name.ts";

test.each([
  ["exec:run --key k", /^exec #\w{6}$/],
  ["uci:/home/ada/engine?nodes=5", /^uci #\w{6}$/],
  ["compatible:m@http://lab/v1?effort=low", /^compatible:m\?effort=low #\w{6}$/],
  ["ollama:m?strategy=bold&system=Never tell & never fold", /^ollama:m\?strategy=bold #\w{6}$/],
])("%s loses its command, address and system prompt, once", (name, shown) => {
  expect(publicName(name)).toMatch(shown);
  expect(publicName(publicName(name))).toBe(publicName(name));
});

test("names that hide nothing stay, and those that were cut alike differ", () => {
  const plain = ["ada", "exec", "bot:search", "openai:gpt-6-luna?effort=low"];
  expect(plain.map(publicName)).toEqual(plain);
  expect(publicName("exec:one")).not.toBe(publicName("exec:other"));
});
