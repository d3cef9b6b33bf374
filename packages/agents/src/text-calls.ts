import { CALL_LIMIT, MARKUP, plainName, readArguments } from "./call-repairs.ts";
import { jsonObject } from "./json.ts";

/** A call as a model wrote it into its text, because its server did not parse it. */
interface WrittenCall {
  /** Null where the server has taken the name and left the arguments. */
  name: unknown;
  input: unknown;
}

function fromJson(text: string): WrittenCall | undefined {
  const whole = jsonObject(text);
  if (!whole) return;
  const call = typeof whole.function === "object" ? Object(whole.function) : whole;
  const input = call.arguments ?? call.parameters;
  return {
    name: typeof call.name === "string" ? plainName(call.name) : undefined,
    input: typeof input === "string" ? jsonObject(input) : input,
  };
}

/** How templates put a tool's name ahead of its arguments. */
const NAMED = [
  /^<function=(\w+)>?(.*)<\/function>$/s,
  /^<(?:｜DSML｜)?invoke name="(\w+)">(.*)<\/(?:｜DSML｜)?invoke>$/s,
  /^(?:function<｜tool▁sep｜>)?([\w.:]+)(?:\[CALL_ID\]\w+)?\s*(?:(?:<\|constrain\|>)?json)?([<[{`].*[>}`])$/s,
  /^()(<arg_key>.*<\/arg_value>)$/s,
];

function fromTemplate(text: string): WrittenCall | undefined {
  const [, name, inside] = NAMED.map((form) => form.exec(text)).find(Boolean) ?? [];
  const { input } = readArguments(inside ?? "");
  // Without arguments that can be read, only a tag shows that this was meant as a call.
  if (inside === undefined || (!input && !text.startsWith("<"))) return;
  return { name: name ? plainName(name) : null, input };
}

const KEYWORD = /(\w+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([-\w.]+))\s*(?:,\s*|$)/gy;

function fromPython(text: string): WrittenCall | undefined {
  const [, name, inside = ""] = /^(\w+)\((.*)\)$/s.exec(text) ?? [];
  const pairs = [...inside.trim().matchAll(KEYWORD)];
  // Anything left over, as in `move=1 or 2`, means that this is not simply a call.
  if (!name || pairs.map(([whole]) => whole).join("") !== inside.trim()) return;
  const entries = pairs.map(([, key, double, single, bare]) => [
    key,
    (double ?? single ?? bare)?.replace(/\\(["'\\])/g, "$1"),
  ]);
  return { name, input: Object.fromEntries(entries) };
}

/** The tokens with which templates open one call, and close it. */
const OPENING =
  /<(?:\w+:)?tool_call>|<TOOLCALL>|<\|tool_call(?:_start\||_begin\||\|)?>|<｜tool▁call▁begin｜>|<start_function_call>|<(?:｜DSML｜)?function_calls>|\[TOOL_CALLS\]|<\|python_tag\|>|<\|channel\|>commentary to=/;
const CLOSING =
  /<\/(?:\w+:)?tool_call>|<\/TOOLCALL>|<\|tool_call_end\|>|<tool_call\|>|<｜tool▁call▁end｜>|<end_function_call>|<\/(?:｜DSML｜)?function_calls>|<\/s>|<\|(?:call|eom_id|eot_id|im_end)\|>/;

/** Whether a text holds the start of a call, readable or not. */
export function opensCall(text: string): boolean {
  return OPENING.test(text);
}

/** The parts of a text that are set apart as calls: in tags, in a closing fence, or all of it. */
function candidates(text: string): string[] {
  const closed = (part: string) => part.split(CLOSING)[0] ?? "";
  const tagged = text.split(OPENING).slice(1);
  if (tagged.length > 0) return tagged.map(closed);
  const [, fenced, ...rest] = text.split(/```\w*/);
  if (fenced !== undefined && rest.join("|").trim() === "") return [fenced];
  // A server may take the opening token and leave the rest, which then has to end the text.
  const start = text.search(/<function=|<invoke name=|^(?:\w+\s?)?<arg_key>/m);
  const [call = "", ...after] = text.slice(Math.max(start, 0)).split(CLOSING);
  return after.join("").replace(MARKUP, "").trim() === "" ? [call] : [];
}

/** The one call that a text holds. A call that a sentence mentions, or one of two, is no call. */
export function writtenCall(text: string): WrittenCall | undefined {
  const [only, second] = new Set(candidates(text).map((part) => part.trim()));
  if (only === undefined || second !== undefined || only.length > CALL_LIMIT) return;
  const call = only.startsWith("[") && only.endsWith("]") ? only.slice(1, -1).trim() : only;
  return fromJson(call) ?? fromPython(call) ?? fromTemplate(call);
}
