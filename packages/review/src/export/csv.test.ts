import { expect, test } from "vitest";
import { csvOf } from "./csv.ts";

test("a name cannot become a formula, and a negative pay-off stays a number", () => {
  const seats = [
    { agent: "=SUM(A1)", score: -3, rank: 2, moves: 1 },
    { agent: "-1,2", score: 3, rank: 1, moves: 1 },
  ];
  const [, rows] = csvOf([{ id: "m1", game: "leduc", seed: "7", seats }]);
  expect(rows).toContain("m1,leduc,,7,0,'=SUM(A1),-3,2,");
  expect(rows).toContain(`m1,leduc,,7,1,"'-1,2",3,1,`);
});
