import { expect, test } from "vitest";
import { runsOf, wrap } from "./wrap.ts";

test("text breaks between words, and inside a word only if it is longer than a line", () => {
  expect(wrap("one  two\nthree", 4.2, 3)).toEqual(["one two", "three"]);
  expect(wrap("WWWWW", 3, 3)).toEqual(["WWW", "WW"]);
  expect(wrap("", 3, 3)).toEqual([]);
});

test("what does not fit is cut, and never inside an emoji", () => {
  expect(wrap("WWWWWWW", 3, 2)).toEqual(["WWW", "WW…"]);
  expect(wrap("🇫🇷🇫🇷🇫🇷", 3, 1)).toEqual(["🇫🇷…"]);
});

test("an emoji of several characters is one run", () => {
  expect(runsOf("W👩‍🚀W 1️⃣").map(({ text, emoji }) => [text, emoji])).toEqual([
    ["W", false],
    ["👩‍🚀", true],
    ["W ", false],
    ["1️⃣", true],
  ]);
  expect(runsOf("W🦀W").map(({ start }) => start.toFixed(2))).toEqual(["0.00", "1.00", "2.28"]);
});
