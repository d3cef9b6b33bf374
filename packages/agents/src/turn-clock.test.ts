import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { TurnClock } from "./turn-clock.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Times a reply whose pieces come at these seconds, and says how it ended. */
async function stream(clock, seconds, failure) {
  const timed = clock.time(
    new AbortController().signal,
    (signal, onChunk) =>
      new Promise((resolve, reject) => {
        signal.addEventListener("abort", reject);
        for (const second of seconds) setTimeout(onChunk, second * 1000);
        setTimeout(() => (failure ? reject(failure) : resolve()), seconds.at(-1) * 1000);
      }),
  );
  const outcome = timed.then(
    () => "replied",
    (error) => error.kind ?? error.name,
  );
  await vi.runAllTimersAsync();
  return outcome;
}

test.each([
  ["replied", [90, 150, 180]],
  ["OutOfTime", [0, 40, 80, 110, 140]],
  ["silence", [101]],
  ["silence", [0, 10, 140]],
])("on a clock of 100 s gives %s for pieces at %j", async (outcome, seconds) => {
  expect(await stream(new TurnClock(100), seconds)).toBe(outcome);
});

test("is shared by the attempts of a turn, but not spent by a try that fails", async () => {
  const clock = new TurnClock(100);
  expect(await stream(clock, [0, 90], new Error("Reset"))).toBe("outage");
  expect(await stream(clock, [0, 60])).toBe("replied");
  expect(await stream(clock, [0, 30, 60])).toBe("OutOfTime");
});
