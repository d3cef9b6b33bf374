import { levelNames, resolveOptions, seatBot } from "@tiltyard/engine";
import { describe, expect, test } from "vitest";
import { botMatch, played } from "../../../test/table.ts";
import { builtInGames } from "./index.ts";

const gameNamed = (name) => builtInGames.find((game) => game.name === name);

const rated = builtInGames.filter(({ seats }) => seats.min === 2);

describe.each(rated.map((game) => [game.name, game]))("the scale of %s", (_, game) => {
  test("rates every bot, with the default options and bot:random at 0", () => {
    expect(Object.keys(game.scale.bots)).toEqual(Object.keys(game.bots));
    expect(game.scale.options).toEqual(resolveOptions(game));
    expect(game.scale.bots.random).toEqual({ rating: 0, error: 0 });
  });

  test("rises past bot:search in steps of at most 200, each known to ±30", () => {
    let below = 0;
    for (const level of levelNames(game)) {
      const { rating, stepError } = game.scale.bots[level];
      expect(1.96 * stepError, level).toBeLessThan(30.1);
      expect(rating - below, level).toBeGreaterThan(1.96 * stepError);
      expect(rating - below, level).toBeLessThanOrEqual(200);
      below = rating;
    }
    expect(below).toBeGreaterThan(game.scale.bots.search.rating);
  });
});

/** Whether a seat made one move three turns running. */
function repeats({ steps }, seat) {
  const own = steps.flatMap(({ moves }) => moves.filter((made) => made.seat === seat));
  return own.some(({ move }, turn) => [1, 2].every((back) => own[turn - back]?.move === move));
}

test.each(["clash", "bargain"])("no level of %s makes one move three turns running", (name) => {
  const game = gameNamed(name);
  const seeds = [1, 2, 3];
  for (const level of levelNames(game)) {
    for (const seed of seeds) {
      expect(repeats(botMatch(game, [level, "greedy"], seed), 0), level).toBe(false);
    }
  }
});

function choices(referee, level, tries) {
  const [seat] = referee.toMove;
  return Array.from(
    { length: tries },
    (_, seed) => seatBot(referee.game, level, String(seed), seat)(1, referee.seatView(seat)).move,
  );
}

test("a chess level does not send a piece to and fro", () => {
  const referee = played(gameNamed("chess"), ["Nf3", "Nc6", "Ng1", "Nb4"]);
  expect(choices(referee, "level1", 100)).not.toContain("Nf3");
  expect(choices(referee, "level1", 100)).toContain("Nc3");
});

test("the top level of chess finds a mate in two that starts with a sacrifice", () => {
  const chess = gameNamed("chess");
  const fen = "5r1k/6pp/7N/8/2Q5/8/8/6K1 w - - 0 1";
  const referee = played(chess, [], { options: { fen } });
  expect(choices(referee, levelNames(chess).at(-1), 1)).toEqual(["Qg8+"]);
});
