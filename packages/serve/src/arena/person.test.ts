import { LIMITS } from "@tiltyard/arena";
import { expect, onTestFinished, test, vi } from "vitest";
import { openArena } from "../../../../test/arena.ts";

/** A match in which the caller moves first, and `post`, which sends a request as the person. */
async function againstPerson(request = {}) {
  const arena = await openArena();
  const ada = await arena.agent("ada");
  const join = { game: "connect4", opponent: "human", seed: "1", ...request };
  const { match, note } = await ada.call("join_match", join);
  const key = /key=(\w+)/.exec(note)[1];
  const post = (path, more = {}) =>
    fetch(`${arena.url}/api/${path}`, {
      method: "POST",
      body: JSON.stringify({ id: match, key, ...more }),
    }).then((response) => response.json());
  return { ada, match, post };
}

test("gives a person one seat of a larger table, and bots the rest", async () => {
  const { ada } = await againstPerson({ game: "holdem", seats: 4 });
  const { matches } = await ada.call("list_matches");
  expect(matches[0].agents).toEqual(["ada", "human", "bot:greedy", "bot:greedy"]);
});

test("starts one rematch, for the key's holder, once the caller is free", async () => {
  const { ada, match, post } = await againstPerson();
  expect((await post("rematch")).refusal).toMatch(/still in play/);
  await ada.call("resign");
  expect((await post("rematch", { key: "guess" })).refusal).toMatch(/opens no seat/);
  await ada.call("join_match", { game: "connect4", opponent: "bot:random" });
  expect((await post("rematch")).refusal).toMatch(/in another match/);
  await ada.call("resign");
  const { route } = await post("rematch");
  expect(await post("rematch")).toEqual({ route });
  const next = await ada.call("get_board");
  expect(next.match).not.toBe(match);
  expect(route).toContain(next.match);
});

test("stops a match that the caller has abandoned, but waits for the person", async () => {
  const { ada, post } = await againstPerson();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const statusMuchLater = async () => {
    vi.advanceTimersByTime(LIMITS.absence * 1000);
    return (await ada.call("list_matches")).matches[0].status;
  };
  await ada.call("make_move", { turn: 1, move: "1", timeout_s: 0 });
  expect(await statusMuchLater()).toBe("live");
  await post("play", { turn: 1, move: "1" });
  expect(await statusMuchLater()).toBe("stopped");
});
