import { expect, test } from "vitest";
import { estimateMean } from "./means.ts";

test("a mean has Student's interval", () => {
  const { mean, low, high } = estimateMean([1, 2, 3, 6]);
  expect(mean).toBe(3);
  expect(high - mean).toBeCloseTo(3.437, 3);
  expect(mean - low).toBeCloseTo(3.437, 3);
});

test.each([[[5]], [[0.1, 0.1, 0.1]]])("%j gives no interval rather than a sure one", (values) => {
  expect(estimateMean(values)).toMatchObject({ low: null, high: null });
});
