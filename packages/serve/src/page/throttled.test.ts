import { expect, onTestFinished, test, vi } from "vitest";
import { throttled } from "./throttled.ts";

test.each([
  { takes: 50, calls: 20 },
  { takes: 500, calls: 5 },
])(
  "of 20 requests a second apart, makes $calls if each takes $takes ms",
  async ({ takes, calls }) => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    let made = 0;
    const get = throttled(async () => {
      vi.advanceTimersByTime(takes);
      return ++made;
    });
    for (let second = 0; second < 20; second++) {
      expect(await get()).toBe(made);
      vi.advanceTimersByTime(1000);
    }
    expect(made).toBe(calls);
  },
);
