import { plainName, readArguments } from "./call-repairs.ts";
import { closingLines } from "./closing-line.ts";
import { jsonObject } from "./json.ts";
import type { ModelSettings, Reply, ToolCall } from "./model.ts";
import type { Submission } from "./seat-client.ts";
import { opensCall, writtenCall } from "./text-calls.ts";
import { withoutThinking } from "./thinking.ts";

export const MOVE_TOOL = "make_move";

/**
 * Longer text is not searched for a move. It is about half a million tokens, and in a long-lived
 * process, where V8 stops optimising patterns, a few million like characters overflow their stack.
 */
const TEXT_LIMIT = 2 ** 21;

/** How a model was asked for its move. */
export type ReplyMode = Pick<ModelSettings, "reply" | "constrain">;

const TOOL_CAUSES = {
  prose: `Your reply was text. Only a call to ${MOVE_TOOL} plays a move.`,
  blank: `Your reply was empty. Call ${MOVE_TOOL}.`,
  refusal: `Your reply was a refusal. This is a game: call ${MOVE_TOOL}.`,
  truncated: `Your reply was cut off at the token limit. Call ${MOVE_TOOL} sooner.`,
  malformed: `Your call could not be read. Call ${MOVE_TOOL} with JSON such as {"move": "..."}.`,
};

const END = 'End with the line "Move: MOVE"';

const TEXT_CAUSES: typeof TOOL_CAUSES = {
  prose: `Your reply did not end with a move. ${END}, where MOVE is a legal move.`,
  blank: `Your reply was empty. ${END}.`,
  refusal: `Your reply was a refusal. This is a game. ${END}.`,
  truncated: `Your reply was cut off at the token limit. ${END} sooner.`,
  malformed: `Your move could not be read. ${END}, where MOVE is a legal move.`,
};

/** For each reason why a reply can hold no move, what the model is told. */
export const CAUSES = { tool: TOOL_CAUSES, text: TEXT_CAUSES };

export interface Reading extends Submission {
  cause?: keyof typeof TOOL_CAUSES;
  repairs: string[];
}

function readInput(input: unknown, repairs: string[]): Reading {
  const { move, say, to } = Object(input);
  if (typeof move === "number") repairs.push("move as a number");
  else if (typeof move !== "string" || move.trim() === "") {
    return { move: "", cause: "malformed", repairs };
  }
  const remark = typeof say === "string" ? withoutThinking(say) : "";
  if (say && remark !== say) repairs.push("thinking or a non-string in say");
  const reading: Reading = { move: String(move), say: remark || undefined, repairs };
  // Whatever it names goes to the referee, which refuses it rather than make a whisper public.
  if (remark && (to ?? "") !== "") {
    reading.to = typeof to === "string" ? to : JSON.stringify(to);
  }
  return reading;
}

function readCalls(calls: readonly ToolCall[], repairs: string[]): Reading {
  // Some servers turn the drafts in a model's thinking into calls, ahead of the real one.
  if (calls.length > 1) repairs.push("several calls, of which the last counts");
  const call = calls.findLast(({ name }) => plainName(name) === MOVE_TOOL);
  if (!call) return readInput(undefined, repairs);
  if (call.name !== MOVE_TOOL) repairs.push("markup in the tool's name");
  // A parser that misses the end of the name leaves the arguments in it.
  const inName = /<arg_key>.*|\{.*/s.exec(call.name)?.[0] ?? "";
  const { input, repaired } = readArguments(inName + call.arguments);
  if (repaired) repairs.push("markup or repeats in the arguments");
  return readInput(input, repairs);
}

/** Finds the move in a reply, or why there is none. It never takes one from prose or thinking. */
export function readMove(
  { text, calls, stop, repairs: earlier = [] }: Reply,
  mode: ReplyMode = { reply: "tool", constrain: false },
): Reading {
  const repairs = [...earlier];
  const none = (cause: Reading["cause"]) => ({ move: "", cause, repairs });
  if (stop) return none(stop === "overflow" || stop === "aborted" ? "truncated" : stop);
  if (calls.length > 0 && mode.reply === "tool") return readCalls(calls, repairs);
  if (text.length > TEXT_LIMIT) return none("prose");
  const answer = withoutThinking(text);
  if (answer.trim() === "") return none("blank");
  if (mode.reply === "text") {
    const input = (mode.constrain && jsonObject(answer)) || closingLines(answer);
    return input ? readInput(input, repairs) : none("prose");
  }
  const written = writtenCall(answer);
  if (written?.name === MOVE_TOOL || written?.name === null) {
    return readInput(written.input, [...repairs, "call in text"]);
  }
  return none(written || opensCall(answer) ? "malformed" : "prose");
}
