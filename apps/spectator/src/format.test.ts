import { expect, test } from "vitest";
import { figure, shortened, signed } from "./format.ts";

test.each([0, -0, 0.001, -0.001, 0.5, -0.25, 1 / 3, 12, 999.999, -1000, 1234.5678, 1_047_000])(
  "writes %d as Intl does",
  (value) => {
    const intl = (signDisplay) =>
      value.toLocaleString("en-US", { maximumFractionDigits: 2, signDisplay });
    expect([figure(value), signed(value)]).toEqual([intl("negative"), intl("exceptZero")]);
  },
);

test.each([
  [
    ["Llama-3.3-70B-Instruct", "Qwen3-30B-A3B-Instruct", "gpt"],
    ["Llama-3.3-70B…", "Qwen3-30B-A3B…", "gpt"],
  ],
  [
    ["claude-sonnet-5-5", "claude-sonnet-5-6"],
    ["claude…net-5-5", "claude…net-5-6"],
  ],
  [
    ["claude-sonnet-5-6 effort=low top_p=1", "claude-sonnet-5-6 effort=high top_p=1"],
    ["claude…=low t…", "claude…=high …"],
  ],
])("shortens %j from the end, and keeps them distinct", (names, short) => {
  expect(shortened(names, 14)).toEqual(short);
});
