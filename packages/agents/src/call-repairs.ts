// What servers' templates and streaming leave on a call. Nothing that was cut short is completed.
import { jsonObject } from "./json.ts";

type Input = Record<string, unknown>;

/** No real call is longer, and the patterns that read one need not scan more than this. */
export const CALL_LIMIT = 4000;

/** A template's special token, closing tag or code fence. */
export const MARKUP = /<[|｜][^<>]*>|<\w+\|>|<\/[^<>\s]+>|\[\/?[A-Z_]{4,}\]|```\w*/g;

/** A tool's name without its namespace, or the counter or token that follows it. */
export function plainName(name: string): string {
  return /^\s*(?:(?:functions?|tools?|default_api|call)[.:/])?([\w-]*)/.exec(name)?.[1] ?? name;
}

const PAIRS = [
  /<arg_key>\s*(\w+)\s*<\/arg_key>\s*<arg_value>(.*?)<\/arg_value>/gs,
  /<parameter=(\w+)>(.*?)<\/parameter>/gs,
  /<(?:｜DSML｜)?parameter name="(\w+)"[^<>]*>(.*?)<\/(?:｜DSML｜)?parameter>/gs,
  /[{,]\s*(\w+):\s*(?:<\|"\|>|<escape>)(.*?)(?:<\|"\|>|<escape>)/gs,
];

/** Arguments in tags. Two values for one name are no call. */
function taggedPairs(text: string): Input | undefined {
  const pairs = PAIRS.flatMap((form) => [...text.matchAll(form)]);
  const input = Object.fromEntries(pairs.map(([, key, value = ""]) => [key, value.trim()]));
  return pairs.length > 0 && Object.keys(input).length === pairs.length ? input : undefined;
}

/** A JSON object with at most one more inside it. */
const OBJECT = /\{(?:"(?:[^"\\]|\\.)*"|[^{}"]|\{(?:"(?:[^"\\]|\\.)*"|[^{}"])*\})*\}/gs;

/** The one object in a text that otherwise holds only markup, empty objects and copies of it. */
function soleObject(text: string): Input | undefined {
  const rest = text.replace(OBJECT, "").replace(MARKUP, "");
  if (!/^(?:[\s[\]}]|null|"")*$/.test(rest)) return;
  const objects = [...text.matchAll(OBJECT)].map(([found]) => JSON.stringify(jsonObject(found)));
  const [only, ...others] = new Set(objects.filter((object) => object !== "{}"));
  return only && others.length === 0 ? jsonObject(only) : undefined;
}

function decoded(text: string): Input | undefined {
  const plain = jsonObject(text);
  if (plain || text.length > CALL_LIMIT) return plain;
  const quoted = jsonObject(`{"text":${text}}`)?.text;
  return typeof quoted === "string" ? jsonObject(quoted) : (soleObject(text) ?? taggedPairs(text));
}

/** The rest of a template that a server's parser has left on a value. */
const LEFTOVER = /<\/(?:arg_value|parameter|function|tool_call)>|<arg_value>|<\|"\|>|<escape>/g;

/** A call's arguments, and whether they had to be repaired. */
export function readArguments(text: string): { input?: Input; repaired: boolean } {
  let input = decoded(text);
  const inner = input && !("move" in input) && (input.arguments ?? input.parameters);
  if (inner) input = jsonObject(typeof inner === "string" ? inner : JSON.stringify(inner));
  if (!input) return { repaired: false };
  const plain = (value: unknown) =>
    typeof value === "string" && value.search(LEFTOVER) >= 0
      ? value.replace(LEFTOVER, "").trim()
      : value;
  input = Object.fromEntries(Object.entries(input).map(([key, value]) => [key, plain(value)]));
  return { input, repaired: JSON.stringify(input) !== JSON.stringify(jsonObject(text)) };
}
