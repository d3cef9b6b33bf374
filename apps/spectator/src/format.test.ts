import { expect, test } from "vitest";
import { figure, signed, totalCost } from "./format.ts";

test.each([0, -0, 0.001, -0.001, 0.5, -0.25, 1 / 3, 12, 999.999, -1000, 1234.5678, 1_047_000])(
  "writes %d as Intl does",
  (value) => {
    const intl = (signDisplay) =>
      value.toLocaleString("en-US", { maximumFractionDigits: 2, signDisplay });
    expect([figure(value), signed(value)]).toEqual([intl("negative"), intl("exceptZero")]);
  },
);

test("a total never shows unmetered agents as free", () => {
  expect(totalCost(0, false, false)).toBe("$0.00");
  expect(totalCost(0, false, true)).toBe("cost unknown");
  expect(totalCost(2, true, true)).toBe("at most $2.00 plus unmetered agents");
});
