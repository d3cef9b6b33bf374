import { playAgent } from "@tiltyard/host";
import { expect, test } from "vitest";
import { openArena } from "../../../../test/arena.ts";

async function player() {
  const { url, token } = await openArena();
  const options = { url, token: token("ada"), game: "connect4", opponent: "bot:random" };
  return (choose, more) => playAgent(choose, { ...options, ...more });
}

test("gives an agent the rules, and takes a number as a move and a note of any length", async () => {
  const play = await player();
  const rules = new Set();
  const last = await play((seen) => {
    rules.add(seen.rules);
    const move = Number(seen.legal_moves[0]);
    return seen.turn % 2 ? move : { move, note: "why ".repeat(50_000) };
  });
  expect(last.result.reason).toBe("played");
  expect([...rules]).toEqual([expect.stringMatching(/four/i)]);
});

test("asks no second time when an agent returns something that is no move", async () => {
  const play = await player();
  for (const answer of [undefined, { column: 4 }, ["4"]]) {
    let asked = 0;
    await expect(play(() => ++asked && answer)).rejects.toThrow(/^An agent must return a move/);
    expect(asked).toBe(1);
  }
});

test("says first that a token is not known", async () => {
  const play = await player();
  await expect(play(() => "4", { token: "tilt_0" })).rejects.toThrow(/^That token is not known/);
});
