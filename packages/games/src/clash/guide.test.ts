import { expect, test } from "vitest";
import { cellName } from "./beach.ts";
import { guide } from "./guide.ts";
import { view } from "./rules.ts";

const body = { health: 16, energy: 3, poisoned: 0, snared: 0, dazed: 0 };
const crab = (cell, skills) => ({ ...body, cell, skills, ready: {}, recent: [], out: null });

/** The reader stands on b2, and its rival on d2. */
function guideIn(turn) {
  const crabs = [crab(8, ["leap", "jet", "crush"]), crab(10, ["dash", "net", "molt"])];
  const state = { turn, maxHealth: 16, tideEvery: 4, rocks: [], pickups: [], crabs, events: [] };
  return guide(view(state, 0), 0);
}

test.each([
  ["pinch E", "c2", "d1 d2 d3", 0],
  ["jet E", "b2", "c2 d2", 0],
  ["step N", "b1", "", 3],
  ["guard", "b2", "", 0],
])("previews %s", (move, lands, hits, tideDamage) => {
  const preview = guideIn(5).previews.find((one) => one.move === move);
  expect(cellName(preview.lands)).toBe(lands);
  expect(preview.hits.map(cellName).join(" ")).toBe(hits);
  expect(preview.tideDamage).toBe(tideDamage);
});

test("marks a ring only in the turn before it floods", () => {
  expect([3, 4, 5, 8].map((turn) => guideIn(turn).flooding.length)).toEqual([0, 24, 0, 16]);
});
