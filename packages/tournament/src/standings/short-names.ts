import type { Section } from "../sections.ts";
import { renamed } from "./renamed.ts";

/** Names are left as they are unless one is longer than this. */
const SHORT = 24;
/** A name is cut to this, unless that makes it the same as another. */
const MAX_LENGTH = 40;

const MODEL_SPEC = /^(anthropic|openai|gemini|openrouter|ollama|compatible):([^?]+)(?:\?(.*))?$/;
/** What a public name or a gate adds after a spec. */
const SUFFIX = /( #\w+)?( \(\w+\))?$/;

function partsOf(name: string) {
  const suffix = SUFFIX.exec(name)?.[0] ?? "";
  const [, provider, target, query] = MODEL_SPEC.exec(name.replace(SUFFIX, "")) ?? [];
  if (!target) return { name, model: name, settings: [] as string[] };
  const [id = "", server] = target.split(/@https?:\/\//);
  const model = id.split("/").at(-1) || id;
  const host = server?.split("/")[0] ?? provider;
  return { name, model, settings: query?.split("&") ?? [], host, suffix };
}

/** Takes out the middle, at the edges of words where it can. */
function cut(name: string): string {
  const letters = [...name];
  if (letters.length <= MAX_LENGTH) return name;
  const start = letters.slice(0, 22).join("");
  const end = letters.slice(-17).join("");
  return `${start.replace(/(?<=.{10})\W\w*$/, "")}…${end.replace(/^\w*\W(?=.{6})/, "")}`;
}

/** For each name, one that is short and distinct: the model, and what sets it apart from agents with the same model. */
export function shortNames(names: readonly string[]): Map<string, string> {
  const all = [...new Set(names)].map(partsOf);
  if (all.every(({ name }) => name.length <= SHORT)) {
    return new Map(all.map(({ name }) => [name, name]));
  }
  // Each agent's choices, shortest first. The last is its own name.
  const choices = all.map(({ name, model, settings, host, suffix = "" }) => {
    const alike = all.filter((other) => other.model === model);
    const own = settings.filter((one) => !alike.every((other) => other.settings.includes(one)));
    const set = [model, ...own].join(" ");
    const forms = host ? [set, set + suffix, `${set} (${host})`] : [];
    return { name, forms: [...forms.flatMap((form) => [cut(form), form]), cut(name), name] };
  });
  const shown = ({ forms }: (typeof choices)[number]) => forms[0] ?? "";
  for (;;) {
    const counts = new Map<string, number>();
    for (const one of choices) counts.set(shown(one), (counts.get(shown(one)) ?? 0) + 1);
    const clashing = choices.filter((one) => one.forms.length > 1 && counts.get(shown(one)) !== 1);
    if (clashing.length === 0) return new Map(choices.map((one) => [one.name, shown(one)]));
    for (const { forms } of clashing) forms.shift();
  }
}

/** Sections under short names, after one that gives each name in full. */
export function withShortNames(sections: Section[], agents: readonly string[]): Section[] {
  const names = shortNames(agents);
  const notes = [...names].flatMap(([name, short]) => (name === short ? [] : `${short}: ${name}`));
  if (notes.length === 0) return sections;
  return [{ title: "Agents", notes }, ...renamed(sections, names)];
}
