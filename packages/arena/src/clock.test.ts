import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Clocks } from "./clock.ts";

const pass = (seconds) => vi.advanceTimersByTime(seconds * 1000);
let expired = [];
let clocks: Clocks;

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  expired = [];
  clocks = new Clocks((seats) => expired.push(seats));
});
afterEach(() => void vi.useRealTimers());

test("a seat runs out at its limit, and not before", () => {
  clocks.limit(0, 10);
  clocks.follow([0]);
  pass(9.9);
  expect(expired).toEqual([]);
  pass(0.1);
  expect(expired).toEqual([[0]]);
});

test("a seat without a limit is timed, but never runs out", () => {
  clocks.limit(1, 1);
  clocks.follow([0]);
  pass(3600);
  expect([clocks.elapsed(0), clocks.elapsed(1), expired]).toEqual([3_600_000, 0, []]);
});

test("each turn gets the full time, also when a seat moves twice in a row", () => {
  clocks.limit(0, 10);
  clocks.follow([0]);
  pass(9);
  clocks.follow([0], 0);
  pass(9);
  expect(expired).toEqual([]);
  pass(1);
  expect(expired).toEqual([[0]]);
});

test("a refused move, or another seat's move, does not restart a turn", () => {
  clocks.limit(0, 10);
  clocks.follow([0, 1]);
  pass(4);
  clocks.follow([0, 1]);
  pass(4);
  clocks.follow([0], 1);
  pass(2);
  expect(expired).toEqual([[0]]);
});

test("seats whose time ends together run out together, without one that has longer", () => {
  clocks.follow([0, 1, 2]);
  clocks.limit(0, 10);
  pass(0.002);
  clocks.limit(1, 10);
  clocks.limit(2, 11);
  pass(10);
  expect(expired).toEqual([[0, 1]]);
});

test("an agent has time to connect, and its usual limit from its first look only", () => {
  clocks.follow([0]);
  clocks.expect(0, 5, 120);
  pass(100);
  clocks.arrive(0);
  pass(4);
  clocks.arrive(0);
  expect(expired).toEqual([]);
  pass(1);
  expect(expired).toEqual([[0]]);
});

test("an agent that never connects runs out when its time to connect ends", () => {
  clocks.follow([0]);
  clocks.expect(0, 5, 120);
  pass(120);
  expect(expired).toEqual([[0]]);
});

test("a limit longer than a timer can hold ends on time", () => {
  const days = 24 * 3600;
  clocks.limit(0, 30 * days);
  clocks.follow([0]);
  pass(29 * days);
  expect(expired).toEqual([]);
  pass(days);
  expect(expired).toEqual([[0]]);
});

test("no timer is left once no seat owes a move", () => {
  clocks.limit(0, 10);
  clocks.follow([0]);
  clocks.follow([], 0);
  expect(vi.getTimerCount()).toBe(0);
});
