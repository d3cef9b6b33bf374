import { expect, test } from "vitest";
import { frontier, placeLabels } from "./value.ts";

test("the frontier leaves out whatever a cheaper agent matches", () => {
  const rows = [
    [2, 5],
    [0, 1],
    [0, 3],
    [1, 3],
    [3, 4],
  ].map(([cost, value]) => ({ cost, value }));
  expect(frontier(rows)).toEqual([rows[2], rows[0]]);
});

test("a label stays at its dot, or is left out", () => {
  const dots = Array.from({ length: 4 }, () => ({ x: 10, y: 50, width: 80 }));
  expect(placeLabels(dots, 0, 300)).toEqual([0, 4, 5, -1]);
});
