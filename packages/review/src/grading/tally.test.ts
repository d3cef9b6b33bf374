import { seededChance } from "@tiltyard/engine";
import { expect, test } from "vitest";
import { roundedGrade } from "./loss.ts";
import { GradeTally } from "./tally.ts";

test("a loss that rounds to 0 names no better move", () => {
  const grade = { loss: 0.0004, best: "guard", blunder: false, estimate: true };
  expect(roundedGrade(grade, "step N")).toEqual({ ...grade, loss: 0, best: "step N" });
  expect(roundedGrade({ ...grade, loss: 0.0016 }, "step N")).toEqual({ ...grade, loss: 0.002 });
});

test.each([5, 12, 40])(
  "intervals hold over %i rounds of rare, large, clustered losses",
  (rounds) => {
    const random = seededChance("grades")(String(rounds));
    const uniform = () => (random.int(10_000) + 0.5) / 10_000;
    const covers = (ends, truth) => ends.low <= truth && truth <= ends.high;
    const held = { given: 0, rate: 0, loss: 0 };
    for (let trial = 0; trial < 300; trial++) {
      const tally = new GradeTally();
      for (let round = 0; round < rounds; round++) {
        // One round in five is a bad one. Over all, 8% of moves blunder, for 10 chips on average.
        const chance = random.int(5) === 0 ? 0.28 : 0.03;
        const moves = Array.from({ length: 10 + random.int(40) }, (_, index) => {
          const blunder = uniform() < chance;
          return {
            seat: index % 2,
            grade: { blunder, loss: blunder ? -10 * Math.log(uniform()) : 0 },
          };
        });
        const match = { names: ["one", "two"], seed: String(round), scoring: "payoff" };
        tally.add({ game: "cards", basis: "exact", moves }, match);
      }
      const row = tally.report()[0].agents.find(({ agent }) => agent === "one");
      if (!row.mean_loss_interval) continue;
      held.given++;
      held.rate += covers(row.blunder_rate_interval, 0.08);
      held.loss += covers(row.mean_loss_interval, 0.8);
    }
    expect(held.rate / held.given).toBeGreaterThan(0.93);
    expect(held.loss / held.given).toBeGreaterThan(0.93);
  },
);
