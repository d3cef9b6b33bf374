import { expect, test } from "vitest";
import { after, dealt, viewToAct } from "../../../../test/holdem-table.ts";
import { holdem } from "./index.ts";

const start = dealt(["AsAh", "KsKh"], "2c7d9hJs3d", { hands: 2 });
const read = (moves, text) => holdem.parse(viewToAct(after(start, moves)), text);

test.each([
  ["", "Raise to 333", "raise 333"],
  ["", "raise $1,200", "raise 1200"],
  ["", "raise 300.0", "raise 300"],
  ["", "raise by 200", "raise 300"],
  ["", "ALL IN", "raise 10000"],
  ["", "go all-in", "raise 10000"],
  ["", "call 50", "call"],
  ["", "limp", "call"],
  ["", "Limps in", "call"],
  ["call", "call", "check"],
  ["call, check", "bet 150", "raise 150"],
  ["all-in", "all-in", "call"],
])("after %j, %j is read as %s", (moves, text, move) => {
  expect(read(moves, text)).toEqual({ move });
});

test.each([
  ["", "raise", /needs an amount/],
  ["", "raise 199", /too little.* from 200 to 10000/],
  ["", "raise 10001", /too much/],
  ["", "raise -300", /whole number/],
  ["", "raise 300.5", /whole number/],
  ["", "raise 1,20", /whole number/],
  ["", "raise 1.000", /whole number/],
  ["", "300", /whole number/],
  ["", "call or fold", /A move is/],
  ["raise 300", "limp", /before any raise/],
  ["call, check", "limp", /before any raise/],
  ["", "call 300", /costs 50/],
  ["", "all-in 500", /raise to 10000/],
  ["", "check", /50 to call/],
  ["call", "fold", /check for free/],
  ["all-in", "raise 10000", /already takes all your chips/],
])("after %j, %j is refused", (moves, text, reason) => {
  expect(read(moves, text).refusal).toMatch(reason);
});

test("a view says all that bears on the move, and what a raise's amount means", () => {
  expect(holdem.text(viewToAct(after(start, "raise 300, call, raise 400")))).toBe(
    [
      "Hand 1 of 2. Your cards: As Ah. Board: 2c 7d 9h. Pot: 1000.",
      "Seat 0 (you, button): stack 9700, bet 0; total 0",
      "Seat 1 (big blind): stack 9300, bet 400; total 0",
      "Pre-flop: you raise 300, seat 1 call.",
      "Flop: seat 1 raise 400.",
      'To act: you, 400 to call. "raise N" makes your bet on this street N in all: 800 to 9700 (all-in).',
    ].join("\n"),
  );
});

test("a view shows the last hand's cards only after a showdown", () => {
  const lastLine = (moves) => holdem.text(holdem.view(after(start, moves), 1)).split("\n")[0];
  expect(lastLine("raise 300, fold")).toBe(
    "Last hand: seat 0 raise 300, you fold; seat 0 +100, you -100.",
  );
  expect(lastLine("all-in, call")).toContain(
    "board 2c 7d 9h Js 3d; shown: seat 0 As Ah (one pair)",
  );
});
