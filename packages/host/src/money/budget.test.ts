import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as tick } from "node:timers/promises";
import { SpendingFile } from "@tiltyard/store";
import { expect, test, vi } from "vitest";
import { scratch } from "../../../../test/cli.ts";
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

const inFolder = (folder) => new Budget(1, new SpendingFile(folder));

test("one cap holds over all who share a folder, and an unsettled call counts in full", async () => {
  const folder = scratch();
  const [one, other] = [inFolder(folder), inFolder(folder)];
  const held = await Promise.all([one.reserve(0.6), other.reserve(0.6)]);
  expect(held.map(Boolean)).toEqual([true, false]);
  held[0].settle(0.1);
  expect(await other.reserve(0.6)).not.toBeNull();
  expect([other.spent, inFolder(folder).spent]).toEqual([expect.closeTo(0.1), expect.closeTo(0.7)]);
});

test("a reservation is taken back if another process wrote one between the check and the write", async () => {
  const folder = scratch();
  const file = new SpendingFile(folder);
  const add = file.add.bind(file);
  vi.spyOn(file, "add").mockImplementationOnce((usd) => {
    add(0.6);
    add(usd);
  });
  expect(await new Budget(1, file).reserve(0.6)).toBeNull();
  expect(file.total).toBeCloseTo(0.6);
});

test("in a folder, a call waits for its own process's reservations", async () => {
  const budget = inFolder(scratch());
  const first = await budget.reserve(0.6);
  const second = budget.reserve(0.6);
  first.settle(0.2);
  expect(await second).not.toBeNull();
});

test("a spending file that cannot be read fails the calls that wait", async () => {
  const folder = scratch();
  const budget = inFolder(folder);
  const first = await budget.reserve(0.6);
  const second = budget.reserve(0.6);
  appendFileSync(join(folder, "spending.jsonl"), '{"format":1,"usd":"much"}\n');
  first.settle(0.2);
  await expect(second).rejects.toThrow("spending.jsonl");
});

test("a payer at its limit waits for its own calls, and holds up nobody else", async () => {
  const budget = new Budget(10);
  const share = { caller: "ada", practice: true, limit: () => 3 };
  const first = await budget.reserveFor(share, 2);
  const granted = [];
  for (const usd of [2, 1]) budget.reserveFor(share, usd).then(() => granted.push(usd));
  expect(await budget.reserve(5)).not.toBeNull();
  await tick();
  expect(granted).toEqual([]);
  first.settle(0);
  await tick();
  expect(granted).toEqual([2, 1]);
  expect(await budget.reserveFor(share, 4)).toBeNull();
});

test("a commitment holds back new matches, and no call", async () => {
  const budget = new Budget(10, 1);
  budget.commit("one", () => 5, "ada");
  budget.commit("two", () => 3, "eve");
  expect([budget.available, budget.committed("ada")]).toEqual([1, 5]);
  expect(await budget.reserve(9)).not.toBeNull();
  budget.uncommit("one");
  expect(budget.available).toBe(6);
});
