import { expect, test } from "vitest";
import { spending } from "./spending.ts";

const reserve = (seat, usd) => ({ type: "reserve", seat, turn: 1, usd });
const call = (seat, cost) => ({
  type: "call",
  seat,
  turn: 1,
  tokens: { input: 10, output: 2 },
  ...cost,
});

test("a call counts at its cost, and a reservation that never settled in full", () => {
  const lines = [
    reserve(0, 8),
    reserve(1, 16),
    reserve(0, 4),
    call(0, { cost_usd: 1 }),
    reserve(0, 32),
    { type: "release", seat: 0 },
  ];
  expect(spending(lines)).toEqual({
    calls: 1,
    input: 10,
    output: 2,
    usd: 25,
    abandonedUsd: 24,
    unknownPrice: false,
  });
  expect(spending(lines, 0).usd).toBe(9);
});

test("an unknown price is flagged and counted at its bound", () => {
  expect(spending([reserve(0, 8), call(0, { cost_usd: null, counted_usd: 2 })])).toMatchObject({
    usd: 2,
    unknownPrice: true,
  });
});
