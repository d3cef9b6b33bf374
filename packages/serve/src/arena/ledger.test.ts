import { expect, it } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { Ledger } from "./ledger.ts";

it("holds one cap over all who share a folder, and counts an unsettled call in full", async () => {
  const folder = scratch();
  const [one, other] = [new Ledger(folder, 1), new Ledger(folder, 1)];
  const held = await Promise.all([one.reserve(0.6), other.reserve(0.6)]);
  expect(held.map(Boolean)).toEqual([true, false]);
  held[0].settle(0.1);
  expect(await other.reserve(0.6)).not.toBeNull();
  expect(new Ledger(folder, 1).total).toBeCloseTo(0.7);
});

it("has a call wait for its own process's reservations", async () => {
  const ledger = new Ledger(scratch(), 1);
  const first = await ledger.reserve(0.6);
  const second = ledger.reserve(0.6);
  first.settle(0.2);
  expect(await second).not.toBeNull();
});
