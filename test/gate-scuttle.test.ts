import { expect, test } from "vitest";
import { tiltyard } from "./cli.ts";

test.each([
  ["random", "regression"],
  ["greedy", "pass"],
])("bot:%s gains nothing from a baseline whose copies cancel each other", async (bot, verdict) => {
  const words = `gate --game scuttle --seed 1 --candidate bot:${bot} --baseline bot:greedy --json`;
  const { json } = await tiltyard(words.split(" "));
  expect(json()).toMatchObject({ verdict, opponents: ["bot:search"] });
});
