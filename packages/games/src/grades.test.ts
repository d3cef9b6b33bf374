import { seededChance } from "@tiltyard/engine";
import { expect, test } from "vitest";
import { builtInGames, chess } from "./index.ts";

const judged = builtInGames.filter((game) => game.judge?.grade && game !== chess);
const SMALL = { connect4: { columns: 5, rows: 4 }, holdem: { hands: 6 }, leduc: { hands: 10 } };

/** Each decision of a match between bots, with its grade. */
function* decisions(game, bots, seed) {
  const chance = seededChance(seed);
  const random = chance("bots");
  let state = game.setup(game.options.parse(SMALL[game.name] ?? {}), bots.length, chance);
  while (game.toAct(state).length > 0) {
    const moves = game.toAct(state).map((seat) => {
      const view = game.view(state, seat);
      const choice = game.bots[bots[seat]]({ view, legal: game.legalMoves(view), random });
      return { seat, move: choice.move ?? choice };
    });
    for (const { seat, move } of moves) {
      yield { state, seat, move, grade: game.judge.grade(state, seat, move) };
    }
    state = game.apply(state, moves, chance);
  }
}

test.each(judged)("$name grades every move, and finds more loss in random play", (game) => {
  const losses = [[], []];
  for (const seed of ["1", "2", "3"]) {
    for (const { seat, move, grade } of decisions(game, ["random", "search"], seed)) {
      expect(grade.loss).toBeGreaterThanOrEqual(0);
      expect(grade.best === move).toBe(grade.loss === 0);
      losses[seat].push(grade.loss);
    }
  }
  const [random, search] = losses.map((all) => all.reduce((a, b) => a + b, 0) / all.length);
  expect(random).toBeGreaterThan(search);
});

test.each(judged.filter(({ hidden }) => hidden))(
  "$name grades a full table by what each seat knew",
  (game) => {
    const random = seededChance("imagined")("states");
    const bots = Array(game.seats.max).fill("random");
    let count = 0;
    for (const { state, seat, move, grade } of decisions(game, bots, "4")) {
      const imagined = game.imagine(game.view(state, seat), random);
      expect(Number.isFinite(grade.loss)).toBe(true);
      expect(game.judge.grade(imagined, seat, move)).toEqual(grade);
      if (++count === 12) break;
    }
    expect(count).toBeGreaterThan(0);
  },
);
