import { jsonObject } from "./json.ts";

/** A call as a model wrote it into its text, because its server did not parse it. */
interface WrittenCall {
  name: unknown;
  input: unknown;
}

/** No real call is longer, and the patterns below need not meet more than this. */
const CALL_LIMIT = 4000;

/** Drops thinking. Its opening tag may be in the template, and its closing one cut off. */
export function withoutThinking(text: string): string {
  const after = text.split(/<\/think(?:ing)?>/).at(-1) ?? "";
  return after.split(/<think(?:ing)?>/)[0] ?? "";
}

function fromJson(text: string): WrittenCall | undefined {
  const call = jsonObject(text);
  if (!call) return;
  const input = call.arguments ?? call.parameters;
  return { name: call.name, input: typeof input === "string" ? jsonObject(input) : input };
}

function fromXml(text: string): WrittenCall | undefined {
  const [, name, inside = ""] = /^<function=(\w+)>(.*)<\/function>$/s.exec(text) ?? [];
  if (!name || inside.includes("<function=")) return;
  const pairs = [...inside.matchAll(/<parameter=(\w+)>(.*?)<\/parameter>/gs)];
  const entries = pairs.map(([, key, value = ""]) => [key, value.trim()]);
  return { name, input: jsonObject(inside) ?? Object.fromEntries(entries) };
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

/** The parts of a text that are set apart as calls: in tags, in a closing fence, or all of it. */
function candidates(text: string): string[] {
  const tagged = text.split("<tool_call>").slice(1);
  if (tagged.length > 0) return tagged.map((part) => part.split("</tool_call>")[0] ?? "");
  const [, fenced, ...rest] = text.split(/```\w*/);
  if (fenced !== undefined && rest.join("|").trim() === "") return [fenced];
  return [text.replace(/^\s*(<\|python_tag\|>|\[TOOL_CALLS\])/, "")];
}

/** The one call that a text holds. A call that a sentence mentions, or one of two, is no call. */
export function writtenCall(text: string): WrittenCall | undefined {
  const [only, second] = new Set(candidates(text).map((part) => part.trim()));
  if (only === undefined || second !== undefined || only.length > CALL_LIMIT) return;
  const call = only.startsWith("[") && only.endsWith("]") ? only.slice(1, -1).trim() : only;
  return fromJson(call) ?? fromXml(call) ?? fromPython(call);
}
