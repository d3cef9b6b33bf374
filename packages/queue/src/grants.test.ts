import { setImmediate as tick } from "node:timers/promises";
import { seededChance, spending } from "@tiltyard/engine";
import { Budget } from "@tiltyard/host";
import { expect, test, vi } from "vitest";
import { Grants } from "./grants.ts";

const { signal } = new AbortController();
const reserve = (seat, usd) => ({ type: "reserve", seat, usd });
const release = (seat) => ({ type: "release", seat });
const call = (seat, cost_usd, more) => ({ type: "call", seat, cost_usd, tokens: {}, ...more });

test("a grant holds its money until the log settles it", async () => {
  const budget = new Budget(10);
  const [one, other] = [new Grants(budget, []), new Grants(budget, [])];
  await one.grant(6, signal);
  const granted = vi.fn();
  other.grant(6, signal).then(granted);
  one.record([reserve(0, 6)]);
  await tick();
  expect(granted).not.toHaveBeenCalled();
  one.record([call(0, 1)]);
  await tick();
  expect(granted).toHaveBeenCalledWith(true);
  expect([budget.spent, await one.grant(9.5, signal)]).toEqual([1, false]);
});

test("a lost attempt frees its unused grants and pays for its calls in flight", async () => {
  const budget = new Budget(10);
  const grants = new Grants(budget, []);
  await grants.grant(3, signal);
  await grants.grant(4, signal);
  grants.record([reserve(1, 4)]);
  grants.closeAttempt();
  expect([budget.spent, await grants.grant(6, signal)]).toEqual([4, true]);
});

test("a grant that comes as its attempt ends is given back", async () => {
  const budget = new Budget(10);
  const attempt = new AbortController();
  const late = new Grants(budget, []).grant(10, attempt.signal);
  attempt.abort();
  await late;
  expect(await budget.reserve(10)).not.toBeNull();
});

test("a worker's call that passes the run's cap is reported", async () => {
  const notify = vi.fn();
  const grants = new Grants(new Budget(1, 0, notify), []);
  await grants.grant(0.5, signal);
  grants.record([reserve(0, 0.5), call(0, 2)]);
  expect(notify.mock.calls[0][0]).toContain("$1 was passed: $2.0000");
});

test("what one worker's call overran by is reserved for the calls of the others", async () => {
  const [budget, overrun] = [new Budget(4), { usd: 0 }];
  const [one, other] = [new Grants(budget, [], overrun), new Grants(budget, [], overrun)];
  await one.grant(0.1, signal);
  one.record([reserve(0, 0.1), call(0, 1)]);
  expect(await other.grant(0.1, signal)).toBe(true);
  expect(budget.reserved).toBe(2);
  other.record([reserve(0, 0.1), call(0, 1.5)]);
  expect([await one.grant(0.1, signal), await one.grant(0, signal)]).toEqual([false, true]);
});

test("wherever the coordinator is replaced, the budget agrees with the log", async () => {
  const random = seededChance("grants")("lines");
  const lines = Array.from({ length: 60 }, () => {
    const seat = random.int(3);
    const usd = 1 + random.int(4);
    const unknown = call(seat, null, { counted_usd: usd });
    return [reserve(seat, usd), reserve(seat, usd), call(seat, usd / 4), unknown, release(seat)][
      random.int(5)
    ];
  });
  for (let cut = 0; cut <= lines.length; cut++) {
    const counted = lines.slice(0, cut);
    const budget = new Budget(1000, spending(counted).usd);
    const grants = new Grants(budget, counted);
    for (const [index, line] of lines.slice(cut).entries()) {
      // The first few were granted by the coordinator that is gone.
      if (line.type === "reserve" && index > 3) await grants.grant(line.usd, signal);
      grants.record([line]);
    }
    grants.closeAttempt();
    expect(budget.spent).toBe(spending(lines).usd);
  }
});
