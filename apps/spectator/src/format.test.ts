import { expect, test } from "vitest";
import { figure, signed } from "./format.ts";

test.each([0, -0, 0.001, -0.001, 0.5, -0.25, 1 / 3, 12, 999.999, -1000, 1234.5678, 1_047_000])(
  "writes %d as Intl does",
  (value) => {
    const intl = (signDisplay) =>
      value.toLocaleString("en-US", { maximumFractionDigits: 2, signDisplay });
    expect([figure(value), signed(value)]).toEqual([intl("negative"), intl("exceptZero")]);
  },
);
