import { pick, seededChance } from "@tiltyard/engine";
import { expect, test } from "vitest";
import { played } from "../../../../test/table.ts";
import { connect4 } from "./index.ts";
import { judge } from "./judge.ts";
import { drop, legalMoves, mover, setup } from "./rules.ts";
import { solve } from "./solver.ts";

const after = (moves, options) => played(connect4, moves, { options }).state;

/** Seat 0's score with best play, by plain minimax over the rules. */
function value(state, known) {
  if (state.scores) return state.scores[0];
  if (!known.has(state.cells)) {
    const values = legalMoves({ state }).map((move) => value(drop(state, move), known));
    known.set(state.cells, mover(state) === 0 ? Math.max(...values) : Math.min(...values));
  }
  return known.get(state.cells);
}

test.each([
  [4, 4, 5],
  [5, 4, 10],
  [6, 5, 21],
  [7, 6, 32],
])("every grade on %i by %i agrees with minimax", (columns, rows, from) => {
  const random = seededChance("grades")("moves");
  const known = new Map();
  let blunders = 0;
  for (let match = 0; match < 15; match++) {
    for (let state = setup({ columns, rows }); !state.scores; ) {
      const [seat, legal] = [mover(state), legalMoves({ state })];
      for (const move of state.moves.length >= from ? legal : []) {
        const cost = (made) => Math.abs(value(state, known) - value(drop(state, made), known));
        const { loss, best, blunder } = judge.grade(state, seat, move);
        expect([loss, cost(best), blunder]).toEqual([cost(move), 0, loss > 0]);
        blunders += blunder;
      }
      const quiet = legal.filter((move) => !drop(state, move).scores);
      state = drop(state, pick(random, quiet.length > 0 ? quiet : legal));
    }
  }
  expect(blunders).toBeGreaterThan(10);
});

test("past the limit of work, or on a larger board, a grade is a marked estimate", () => {
  expect(solve(after("44"), 10_000, "sign")).toBeNull();
  expect(judge.grade(after(""), 0, "4")).toMatchObject({ loss: 0, best: "4", estimate: true });
  expect(judge.grade(after(""), 0, "1").loss).toBeGreaterThan(0);
  const wide = after("121212", { columns: 12, rows: 12 });
  expect(judge.grade(wide, 0, "9")).toMatchObject({ best: "1", blunder: true, estimate: true });
  expect(judge.grade(wide, 0, "1")).toEqual({ loss: 0, best: "1", blunder: false });
});

test("the lead is certain only when it is proven", () => {
  expect(judge.lead(after(""))).toEqual([0.5, 0.5]);
  expect(judge.lead(after("4"))[0]).toBeGreaterThan(0.5);
  expect(judge.lead(after("4"))[0]).toBeLessThan(0.9);
  expect(judge.lead(after("44553"))).toEqual([1, 0]);
  expect(judge.lead(after("141513"))).toEqual([1, 0]);
  expect(judge.lead(after("141573"))).toEqual([0, 1]);
});
