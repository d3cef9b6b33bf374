import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { matchesOf } from "../round.ts";
import { playRounds } from "./runner.ts";

const plan = { id: "run", seed: "987654321" };
const round = (number, agents = ["a", "b"], sharers = 1) => ({
  game: "g",
  number,
  agents,
  sharers,
});

/** A runner whose matches end when the test says so. */
function rig(rounds, { stopAt, ...overrides } = {}) {
  const [playing, reported] = [[], []];
  const source = {
    next: () => rounds.shift(),
    report: (result) => (reported.push(result.round.number) === stopAt ? "stop" : undefined),
  };
  const done = playRounds(plan, source, {
    stored: () => undefined,
    admit: () => "now",
    play: (match, mayShowSeed) => new Promise((end) => playing.push({ match, mayShowSeed, end })),
    interrupt() {
      for (const { end } of playing) end({ stopped: { cause: "interrupted", message: "" } });
    },
    ...overrides,
  });
  async function finish(...indexes) {
    for (const index of indexes) playing[index].end({ id: playing[index].match.id });
    await tick();
  }
  return { playing, reported, done, finish };
}

test("rounds are reported in the order of the schedule, not of their ends", async () => {
  const { reported, done, finish } = rig([round(1), round(2), round(3)]);
  await finish(5, 4, 3, 2, 1);
  expect(reported).toEqual([]);
  await finish(0);
  expect(reported).toEqual([1, 2, 3]);
  expect(await done).toBeUndefined();
});

test("a schedule that says stop ends the run with no fault, and hears no more", async () => {
  const { reported, done, finish } = rig([round(1), round(2), round(3)], { stopAt: 1 });
  await finish(2, 3, 0, 1);
  expect(await done).toBeUndefined();
  expect(reported).toEqual([1]);
});

test("after a match is left unfinished no round starts, and those in play continue", async () => {
  let room = 2;
  const admit = () => (room-- > 0 ? "now" : "later");
  const { playing, done, finish } = rig([round(1), round(2), round(3)], { admit });
  room = 5;
  playing[0].end({ stopped: { cause: "provider", message: "down" } });
  await finish(1, 2, 3);
  expect(await done).toEqual({ cause: "provider", message: "down" });
  expect(playing).toHaveLength(4);
});

test("a stored match is not played again", async () => {
  const stored = ({ agents, id }) => (agents[0] === "a" ? { id } : undefined);
  const { playing, reported, finish } = rig([round(1)], { stored });
  expect(playing.map(({ match }) => match.agents)).toEqual([["b", "a"]]);
  await finish(0);
  expect(reported).toEqual([1]);
});

test("a seed is shown only once no match is left to play on it", async () => {
  const { playing, finish } = rig([round(1, ["a", "b"], 2), round(1, ["a", "c"], 2), round(2)]);
  await finish(0, 1, 2);
  expect(playing[0].mayShowSeed()).toBe(false);
  await finish(3);
  expect(playing.map(({ mayShowSeed }) => mayShowSeed())).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
  ]);
});

test("a round's seed is the same for every pairing, and ids do not derive from it", () => {
  const [one] = matchesOf(plan, round(1));
  const [other] = matchesOf(plan, round(1, ["c", "d"]));
  const [reseeded] = matchesOf({ ...plan, seed: "1" }, round(1));
  expect(other.seed).toBe(one.seed);
  expect(other.id).not.toBe(one.id);
  expect(matchesOf(plan, round(2))[0].seed).not.toBe(one.seed);
  expect(reseeded.seed).not.toBe(one.seed);
  expect([reseeded.id, reseeded.round.id]).toEqual([one.id, one.round.id]);
  expect(JSON.stringify(one)).not.toContain(plan.seed);
});
