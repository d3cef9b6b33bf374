// What an arena tells an agent that reads only its text.
import { expect, test } from "vitest";
import { openArena } from "./arena.ts";

async function reader() {
  const ada = await (await openArena()).agent("ada");
  return async (name, input) => (await ada.tool(name, input)).content[0].text;
}

test("list_games gives each game's range of seats", async () => {
  const listed = await (await reader())("list_games");
  expect(listed).toMatch(/^clash: .* Seats: 2 to 4, usually 2\. /m);
  expect(listed).toMatch(/^connect4: .* Seats: 2\. /m);
});

test("join_match says when a match is unrated, and why", async () => {
  const read = await reader();
  const join = (more) => read("join_match", { game: "clash", opponent: "bot:random", ...more });
  expect(await join({})).not.toContain("unrated");
  expect(await join({ seed: "1" })).toContain("unrated, because you chose the seed.");
  expect(await join({ seats: 3 })).toContain("unrated, because you chose the number of seats.");
  expect(await join({ opponent: "human" })).toContain("unrated, because a person plays in it.");
});

test("to resign is a loss in the standings, and no fault", async () => {
  const read = await reader();
  await read("join_match", { game: "connect4", opponent: "bot:random" });
  await read("resign");
  const standings = await read("get_standings");
  expect(standings).toMatch(/ada .* 0-0-1/);
  expect(standings).toContain("No illegal attempt and no forfeit.");
});
