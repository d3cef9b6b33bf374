import { expect, test } from "vitest";
import { readMove } from "./read-move.ts";

const written = (move) => `{"name": "make_move", "arguments": {"move": "${move}"}}`;
const fromText = (text) => readMove({ text, calls: [] });
const fromCall = (text) =>
  readMove({ text: "", calls: [{ id: "a", name: "make_move", arguments: text }] });

test.each([
  `I will go here.\n<tool_call>\n${written("raise 3")}\n</tool_call>`,
  `Here:\n\`\`\`json\n${written("raise 3")}\n\`\`\`\n`,
  `<think>${written("fold")}</think>${written("raise 3")}`,
  `[TOOL_CALLS][${written("raise 3")}]`,
  '<|python_tag|>{"name": "make_move", "parameters": {"move": "raise 3"}}',
  '<function=make_move>{"move": "raise 3"}</function>',
  `make_move(say="It's on, friend", move='raise 3')`,
])("reads the call in %j", (text) => {
  expect(fromText(text)).toMatchObject({ move: "raise 3", repairs: ["call in text"] });
});

test.each([
  ["4", "prose"],
  ['I could make_move(move="3"), but will not.', "prose"],
  ["make_move(move=1 or 2)", "prose"],
  [`\`\`\`\n${written(3)}\n\`\`\`\nwould lose.`, "prose"],
  [`<tool_call>${written(3)}</tool_call> or <tool_call>${written(4)}</tool_call>`, "malformed"],
  ['{"move": "4"}', "malformed"],
  [`<think><tool_call>${written(3)}</tool_call>`, "blank"],
  [`<tool_call>${written(3)}</tool_call></think>`, "blank"],
])("guesses no move from %j", (text, cause) => {
  expect(fromText(text)).toMatchObject({ move: "", cause });
});

test.each(['{"move": ["4"]}', '{"move": null}', '{"move": " "}', '"4"', ""])(
  "finds no move in the arguments %j",
  (text) => {
    expect(fromCall(text)).toMatchObject({ move: "", cause: "malformed" });
  },
);

test("passes a number on as it is, for the referee to judge", () => {
  expect([-1, 1.5].map((move) => fromCall(`{"move": ${move}}`).move)).toEqual(["-1", "1.5"]);
});

const FOUR = '{"move": "4"}';
const PAIR = "<arg_key>move</arg_key><arg_value>4</arg_value>";

test.each([
  `Centre.\n<tool_call>make_move\n${PAIR}\n</tool_call>`,
  `make_move${PAIR}</tool_call>`,
  PAIR,
  `Centre.[TOOL_CALLS]make_move[ARGS]${FOUR}`,
  `[TOOL_CALLS]make_move[CALL_ID]a1b2c3d4e[ARGS]${FOUR}</s>`,
  `[TOOL_CALLS]make_move${FOUR}`,
  `make_move[ARGS]${FOUR}`,
  `<|channel|>analysis<|message|>Or 3?<|end|><|start|>assistant<|channel|>commentary to=functions.make_move <|constrain|>json<|message|>${FOUR}<|call|>`,
  `<|tool_calls_section_begin|><|tool_call_begin|>functions.make_move:0<|tool_call_argument_begin|>${FOUR}<|tool_call_end|><|tool_calls_section_end|>`,
  `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>make_move\n\`\`\`json\n${FOUR}\n\`\`\`<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
  `<｜tool▁call▁begin｜>make_move<｜tool▁sep｜>${FOUR}<｜tool▁call▁end｜>`,
  '<｜DSML｜function_calls>\n<｜DSML｜invoke name="make_move">\n<｜DSML｜parameter name="move" string="true">4</｜DSML｜parameter>\n</｜DSML｜invoke>\n</｜DSML｜function_calls>',
  '<minimax:tool_call><invoke name="make_move"><parameter name="move">4</parameter></invoke></minimax:tool_call>',
  '<|tool_call>call:make_move{move:<|"|>4<|"|>}<tool_call|>',
  '<|tool_call_start|>[make_move(move="4")]<|tool_call_end|>',
  "Centre.\n<function=make_move>\n<parameter=move>\n4\n</parameter>\n</function>\n</tool_call>",
  `[THINK]${written(3)}[/THINK]${written(4)}<|im_end|>`,
])("reads the call that a template left in %j", (text) => {
  expect(fromText(text)).toMatchObject({ move: "4", repairs: ["call in text"] });
});

test.each([
  `[TOOL_CALLS]make_move[ARGS]{"move": "4`,
  `[TOOL_CALLS]resign[ARGS]${FOUR}`,
  `[TOOL_CALLS]make_move[ARGS]${FOUR}[TOOL_CALLS]make_move[ARGS]{"move": "3"}`,
  `[TOOL_CALLS]make_move[ARGS]${FOUR} would lose.`,
  `<tool_call>make_move${PAIR}${PAIR.replace("4", "3")}</tool_call>`,
  "<tool_call>make_move<arg_key>move</arg_key><arg_value>4",
  `make_move${PAIR} would lose.`,
  `<function=make_move>${FOUR}</function> would lose.`,
  `[THINK][TOOL_CALLS]make_move[ARGS]${FOUR}`,
])("takes no move from %j", (text) => {
  expect(fromText(text).move).toBe("");
});

test.each([
  ["make_move", `{}${FOUR}`],
  ["make_move", `${FOUR}{}`],
  ["make_move", `${FOUR}\n${FOUR}`],
  ["make_move", JSON.stringify(FOUR)],
  ["make_move", `${FOUR}</tool_call><|im_end|>`],
  ["make_move", written(4)],
  ["make_move", PAIR],
  ["make_move", '{"move": "4\\n</parameter>"}'],
  ["functions.make_move:0", FOUR],
  ["make_move<|channel|>commentary", FOUR],
  [`make_move${PAIR}`, "{}"],
])("repairs the call %s %s, and notes it", (name, text) => {
  const { move, repairs } = readMove({ text: "", calls: [{ id: "a", name, arguments: text }] });
  expect(move).toBe("4");
  expect(repairs).not.toEqual([]);
});

test.each([`${FOUR}{"move": "3"}`, `${FOUR}{"move": "3`, `not ${FOUR}`, '{"move": "4"'])(
  "neither completes nor chooses among the arguments %s",
  (text) => {
    expect(fromCall(text)).toMatchObject({ move: "", cause: "malformed" });
  },
);

test("text is searched for a move up to two million characters, and no further", () => {
  const after = (length) => fromText(`${"x".repeat(length)}<tool_call>${written("4")}</tool_call>`);
  expect(after(2_000_000).move).toBe("4");
  expect(after(2 ** 21)).toMatchObject({ move: "", cause: "prose" });
});
