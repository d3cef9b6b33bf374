import { expect, it } from "vitest";
import { agentKey, gameChanges, identityChanges, sameAgent, sameGame } from "./identity.ts";

const game = {
  game: "connect4",
  version: 1,
  options: { columns: 7, rows: 6 },
  talk: true,
  seats: 2,
};
const agent = {
  name: "a",
  spec: "openai:gpt",
  settings: { effort: "low", body: { x: 1, y: [2] } },
};

it.each([{ version: 2 }, { options: { columns: 7, rows: 5 } }, { talk: false }, { seats: 3 }])(
  "a game with %j is another",
  (change) => {
    expect(sameGame(game, { ...game, ...change })).toBe(false);
    expect(gameChanges(game, { ...game, ...change })).toHaveLength(1);
  },
);

it("a game is the same in any order of options, and with a new one at its former value", () => {
  const later = (wrap) => ({
    ...game,
    options: { wrap, rows: 6, columns: 7 },
    former: { wrap: false },
  });
  expect([sameGame(game, later(false)), sameGame(later(false), game)]).toEqual([true, true]);
  expect([sameGame(game, later(true)), sameGame(later(true), game)]).toEqual([false, false]);
});

it("an agent is the same under any name, price or order of settings", () => {
  const settings = { body: { y: [2], x: 1 }, effort: "low", system: undefined };
  const other = { name: "b", spec: agent.spec, settings, hosting: { price: 1 } };
  expect(agentKey(other)).toBe(agentKey(agent));
  expect(sameAgent({ name: "a", spec: "human" }, { name: "a", spec: "human", settings: {} })).toBe(
    true,
  );
});

it("an agent with another setting is another, and the setting is named", () => {
  const other = { ...agent, settings: { ...agent.settings, effort: "high" } };
  expect(sameAgent(agent, other)).toBe(false);
  expect(identityChanges(agent, other)).toEqual(['effort was "low" and is now "high"']);
});

it("an edited file is named, without its digests", () => {
  const version = (digest) => ({ ...agent, settings: { files: { "a.mjs": digest } } });
  expect(identityChanges(version("634c"), version("2488"))).toEqual(["a.mjs was edited"]);
});
