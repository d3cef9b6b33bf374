import { InputError, printable, unknownName } from "@tiltyard/engine";
import { readText } from "@tiltyard/store";
import { isMap, isNode, isScalar, isSeq, LineCounter, type Node, parseDocument } from "yaml";
import type { z } from "zod";
import { type ConfigFile, configJsonSchema, configSchema } from "./schema.ts";

const SIZE_LIMIT = 2 ** 20;

/** For these the parser says only that "implicit keys need to be on a single line". */
const PASTING_MISTAKES: [line: RegExp, message: string][] = [
  [/^\s*\/[/*]/, "A comment starts with #, in JSON too."],
  [/^```/, "Remove the Markdown code fence."],
  [/\u00a0/, "This line has a no-break space. Replace it with a plain one."],
];

export type Path = readonly PropertyKey[];

export interface ParsedConfig {
  values: ConfigFile;
  /** The keys of `agents` in the file's order. An object puts those like `2024` first. */
  agentKeys: string[];
  /** An error that gives the file and the line of the value at `path`. */
  errorAt(path: Path, message: string): InputError;
}

interface Shape {
  type?: string;
  enum?: unknown[];
  anyOf?: Shape[];
  items?: Shape;
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
}

/** Gives keys and fixed words their proper letter case, and refuses a key that is unknown. */
function normalizeSpelling(
  node: unknown,
  shape: Shape,
  fail: (node: Node, message: string) => Error,
): void {
  const kind = isMap(node) ? "object" : isSeq(node) ? "array" : undefined;
  const fitting = shape.anyOf ? shape.anyOf.find(({ type }) => !kind || type === kind) : shape;
  if (isSeq(node)) {
    for (const item of node.items) normalizeSpelling(item, fitting?.items ?? {}, fail);
  } else if (isScalar(node) && node.value !== null) {
    // A seed or a name is text as typed: 007 and 7 differ, and 30 digits must not be rounded.
    if (fitting?.type === "string" && typeof node.value !== "string") node.value = node.source;
    const word = String(node.value).toLowerCase();
    if (fitting?.enum?.includes(word)) node.value = word;
  } else if (isMap(node)) {
    const { properties, additionalProperties: others } = fitting ?? {};
    // A key with nothing after it, as left by commenting out its entries, is not there.
    if (properties)
      node.items = node.items.filter(({ value }) => !isScalar(value) || value.value !== null);
    const seen = new Set<string>();
    for (const { key, value } of node.items) {
      if (!isScalar(key) || key.source === "<<") continue;
      // The schema would drop this key without a word.
      if (key.value === "__proto__") throw fail(key, '"__proto__" cannot be a name.');
      const name = String(key.value).toLowerCase().replaceAll("-", "_");
      if (properties) {
        if (!Object.hasOwn(properties, name))
          throw fail(key, unknownName("key", String(key.value), Object.keys(properties)));
        if (seen.has(name)) throw fail(key, `The key "${name}" is given twice.`);
        seen.add(name);
        key.value = name;
      }
      normalizeSpelling(
        value,
        properties?.[name] ?? (typeof others === "object" ? others : {}),
        fail,
      );
    }
  }
}

/** Of a union's branches, the one that got furthest says best what is wrong. */
function mostSpecific(issue: z.core.$ZodIssue): { path: Path; message: string } {
  if (issue.code !== "invalid_union") return issue;
  const depth = ({ path, message }: { path: Path; message: string }) =>
    path.length + (/expected \w+, received/.test(message) ? 0 : 0.5);
  const [best] = issue.errors
    .flat()
    .map(mostSpecific)
    .sort((one, other) => depth(other) - depth(one));
  return best ? { path: [...issue.path, ...best.path], message: best.message } : issue;
}

/** Reads YAML, of which JSON is a part. */
export function parseConfigFile(file: string): ParsedConfig {
  const lineCounter = new LineCounter();
  const text = readText(file, SIZE_LIMIT);
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    stringKeys: true,
  });
  const at = (offset: number, message: string) =>
    new InputError(
      `${file}:${Math.max(1, lineCounter.linePos(offset).line)}: ${printable(message)}`,
    );
  const [syntax] = document.errors;
  if (syntax) {
    const line = text.split("\n")[lineCounter.linePos(syntax.pos[0]).line - 1] ?? "";
    const cause = PASTING_MISTAKES.find(([pattern]) => pattern.test(line))?.[1];
    throw at(syntax.pos[0], cause ?? syntax.message);
  }

  function errorAt(path: Path, message: string): InputError {
    const node = document.getIn(path, true);
    if (isNode(node) || path.length === 0)
      return at((isNode(node) && node.range?.[0]) || 0, message);
    return errorAt(path.slice(0, -1), message);
  }

  normalizeSpelling(document.contents, configJsonSchema(), (node, message) =>
    at(node.range?.[0] ?? 0, message),
  );
  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    throw at(0, (error as Error).message);
  }
  const parsed = configSchema.safeParse(data);
  if (parsed.success) {
    const agents = document.toJS({ mapAsMap: true })?.get("agents") ?? [];
    return { values: parsed.data, agentKeys: [...agents.keys()].map(String), errorAt };
  }
  const { path, message } = parsed.error.issues.map(mostSpecific)[0] ?? {
    path: [],
    message: "Invalid",
  };
  throw errorAt(path, `${path.join(".") || "The config"}: ${message}`);
}
