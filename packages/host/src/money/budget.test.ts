import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { Budget } from "./budget.ts";

test("a reservation waits for those in its way, in order of arrival", async () => {
  const budget = new Budget(10);
  const first = await budget.reserve(6);
  const granted = [];
  for (const usd of [7, 1]) budget.reserve(usd).then(() => granted.push(usd));
  await tick();
  expect(granted).toEqual([]);
  first.settle(1);
  await tick();
  expect(granted).toEqual([7, 1]);
});

test("what the cap can never cover is refused", async () => {
  const budget = new Budget(10, 4);
  const first = await budget.reserve(5);
  const second = budget.reserve(5);
  first.settle(2);
  expect(await second).toBeNull();
  expect(budget.spent).toBe(6);
});

test("a waiter that gives up lets the next through", async () => {
  const budget = new Budget(10);
  await budget.reserve(6);
  const leaving = new AbortController();
  const large = budget.reserve(7, leaving.signal);
  const small = budget.reserve(1);
  leaving.abort();
  await expect(large).rejects.toThrow();
  expect(await small).not.toBeNull();
});
