import { resolveOptions } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { expect, test } from "vitest";
import { gamesText, listGames } from "./texts.ts";

const game = builtInGames.find(({ name }) => name === "clash");

function offering(options, seats = 2) {
  return { offers: [{ game, options: resolveOptions(game, options), seats }], opponents: [] };
}

test("list_games gives each bot's rating, and the levels as a range", () => {
  const { search, level1, level2 } = game.scale.bots;
  expect(gamesText(offering())).toContain(
    `bot:search (${search.rating}), bot:level1 to bot:level10 (${level1.rating}, ${level2.rating}, `,
  );
  expect(listGames(offering()).games[0].ratings["bot:level2"]).toBe(level2.rating);
});

test("it gives no ratings where the arena plays another way than was measured", () => {
  for (const access of [offering({ health: 30 }), offering({}, 3)]) {
    expect(gamesText(access)).toMatch(/Bots: .*bot:search, bot:level1 to bot:level10\.$/);
    expect(listGames(access).games[0].ratings).toEqual({});
  }
});
