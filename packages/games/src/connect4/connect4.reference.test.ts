import { expect, test } from "vitest";
import { played, referenceText } from "../../../../test/table.ts";
import { connect4 } from "./index.ts";
import { estimate, judge } from "./judge.ts";
import { drop, legalMoves, mover, setup } from "./rules.ts";
import { solve } from "./solver.ts";

test.each(["Test_L1_R1", "Test_L2_R1", "Test_L3_R1"])(
  "the solver agrees with Pons's %s",
  (file) => {
    const rows = referenceText(`connect4/${file}`).split("\n");
    expect(rows).toHaveLength(1000);
    for (const [moves, published] of rows.map((row) => row.split(" "))) {
      const { state } = played(connect4, moves);
      expect(solve(state, 2_000_000, "exact")?.score, moves).toBe(Number(published));
      const { score, best } = solve(state, 2_000_000, "sign");
      expect(Math.sign(score), moves).toBe(Math.sign(published));
      if (score >= 0) expect(judge.grade(state, mover(state), best)?.loss, moves).toBe(0);
    }
  },
);

test.each([
  ["Test_L1_R1", 60, 0.85],
  ["Test_L2_R1", 500, 0.93],
  ["Test_L3_R1", 1000, 0.96],
])("the estimate alone calls the solver's blunders on %s", (file, positions, least) => {
  const counts = { moves: 0, blunders: 0, found: 0, invented: 0, unsettled: 0 };
  for (const row of referenceText(`connect4/${file}`).split("\n").slice(0, positions)) {
    const [moves, published] = row.split(" ");
    const { state } = played(connect4, moves);
    for (const move of legalMoves({ state })) {
      const after = drop(state, move);
      const reply = after.scores || published < 0 ? null : solve(after, 1_000_000, "sign");
      if (!reply && !after.scores && published >= 0) {
        counts.unsettled++;
        continue;
      }
      const blunder = reply !== null && -Math.sign(reply.score) < Math.sign(published);
      counts.moves++;
      counts.blunders += blunder;
      counts[blunder ? "found" : "invented"] += estimate(state, move).blunder;
    }
  }
  const agreement = 1 - (counts.blunders - counts.found + counts.invented) / counts.moves;
  console.log(file, counts, agreement);
  expect(agreement).toBeGreaterThan(least);
  expect(counts.found / counts.blunders).toBeGreaterThan(0.85);
});

test("the rules give the published number of positions at each ply", () => {
  const rows = referenceText("connect4/positions_per_ply.csv").split("\n").slice(1, 11);
  let positions = [setup({ columns: 7, rows: 6 })];
  for (const [ply, , , , total, terminal] of rows.map((row) => row.split(",").map(Number))) {
    const open = positions.filter((state) => !state.scores);
    expect([positions.length, positions.length - open.length]).toEqual([total, terminal]);
    const next = new Map();
    for (const state of ply < rows.length - 1 ? open : []) {
      for (const move of legalMoves({ state })) {
        const after = drop(state, move);
        next.set(after.cells, after);
      }
    }
    positions = [...next.values()];
  }
});

test("OpenSpiel's playthrough ends on the same board", () => {
  const text = referenceText("openspiel/connect_four.txt");
  const last = (key) =>
    text
      .split("\n")
      .findLast((line) => line.startsWith(key))
      .split(" = ")[1];
  const moves = JSON.parse(last("History()")).map((action) => String(action + 1));
  const referee = played(connect4, moves);
  const rows = referee.board(null).split("\n").slice(1, 7);
  expect(`${rows.join("\n").replaceAll(" ", "").toLowerCase()}\n`).toBe(
    JSON.parse(last("ObservationString(0)")),
  );
  expect(referee.result.scores.map((score) => 2 * score - 1)).toEqual(
    JSON.parse(last("Returns()")),
  );
});
