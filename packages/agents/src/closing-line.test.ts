import { expect, test } from "vitest";
import { readMove } from "./read-move.ts";

const read = (text, constrain = false) =>
  readMove({ text, calls: [] }, { reply: "text", constrain });

test.each([
  "Move: c5",
  "Not e5.\r\n\r\nmove:c5\r\n\r\n",
  "**Move: c5**",
  "**Move:** c5",
  "**Move**: **c5**.",
  "__Move: c5__",
  "Move: *c5*",
  "Move: `c5`",
  "Move: c5**",
  "**Final Answer: c5**",
  "Final Answer: $\\boxed{c5}$",
  "Final Answer: \\(\\boxed{\\text{c5}}\\).",
  "### Final answer: Move: c5",
  "```text\nMove: c5\n```",
  "Move: e5\nNo, that hangs a pawn.\nMove: c5",
  "<think>\nMove: e5\n</think>Move: c5",
  "Say: a draft\nOn second thoughts:\nMove: c5",
])("reads the closing line of %j", (text) => {
  expect(read(text)).toEqual({ move: "c5", repairs: [] });
});

test.each([
  "Move: raise 300\nSay: Your *last* chip.",
  "Say: Your *last* chip.\n\nMove: raise 300",
  "**Move:** raise **300**\n**Say:** Your *last* chip.",
  "**Move: raise 300**\n**Say: Your *last* chip.**",
  'Move: raise 300, Say: "Your *last* chip."',
])("reads the remark of %j", (text) => {
  expect(read(text)).toMatchObject({ move: "raise 300", say: "Your *last* chip." });
});

test.each([
  ["c5", "prose"],
  ["I think that my best move: c5", "prose"],
  ["Move: c5\nOr perhaps not.", "prose"],
  ["Options:\n* Move: c5", "prose"],
  ["They wrote:\n> Move: c5", "prose"],
  ["Say: Move: c5", "prose"],
  ['{"move": "c5"}', "prose"],
  ['make_move(move="c5")', "prose"],
  ["Move: **", "malformed"],
  ["<think>\nMove: c5", "blank"],
])("takes no move from %j", (text, cause) => {
  expect(read(text)).toMatchObject({ move: "", cause });
});

test.each(["c5 or e5", "-1", "Qh7#", "1.5", "go_north"])("leaves %j for the referee", (move) => {
  expect(read(`Move: ${move}`).move).toBe(move);
});

test("reads the JSON that constrain=true asks for, or a line from a server that ignores it", () => {
  expect(read('{"move": "c5", "say": "Hi"}', true)).toMatchObject({ move: "c5", say: "Hi" });
  expect(read("Move: c5", true).move).toBe("c5");
});

test.each([
  "Move: 3\nSay: Take 5\nTo: 2",
  "To: 2\nSay: Take 5\nMove: 3",
  "Say: Take 5\n**To:** 2\nMove: 3",
  "Move: 3\nSay: Take 5 To: 2",
  "Move: 3, Say: Take 5, To: 2",
])("reads the whisper in %j", (text) => {
  expect(read(`Thinking aloud.\n${text}`)).toMatchObject({ move: "3", say: "Take 5", to: "2" });
});
