// When two games, or two agents, are the same.
import { type AgentIdentity, digest, oneLine } from "@tiltyard/engine";
import { z } from "zod";

const values = z.record(z.string(), z.unknown());

/** All of a game's setup but its seats. */
export const gameSchema = z.object({
  game: z.string(),
  version: z.int(),
  options: values,
  /** The game's `formerOptions`, which say what an older setup meant by leaving one out. */
  former: values.optional(),
  talk: z.boolean(),
});

/** A game as it is set up. Results are comparable only within one. */
export type GameSetup = z.infer<typeof gameSchema> & { seats: number; label?: string };

/** What a run calls a game, in its schedule, its index and its reports. */
export function labelOf(one: { game: string | { name: string }; label?: string }): string {
  return one.label ?? (typeof one.game === "string" ? one.game : one.game.name);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function withKeysSorted(value: unknown): unknown {
  if (!isObject(value)) return value;
  if (Array.isArray(value)) return value.map(withKeysSorted);
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, withKeysSorted(value[key])]));
}

/** Equal for the same agent: the same spec and settings. Its name, price and limits do not count. */
export function agentKey({ spec, settings = {} }: AgentIdentity): string {
  return digest([spec, withKeysSorted(settings)]);
}

/** Says what differs between two values, leaf by leaf: `effort was "low" and is now "high"`. */
function differences(was: unknown, now: unknown, path: string[] = []): string[] {
  if (isObject(was) && isObject(now) && Array.isArray(was) === Array.isArray(now)) {
    return Object.keys({ ...was, ...now }).flatMap((key) =>
      differences(was[key], now[key], [...path, key]),
    );
  }
  if (was === now) return [];
  // A file is stored as a digest, which tells the reader nothing.
  if (path[0] === "files" && path.length === 2 && was && now) return [`${path[1]} was edited`];
  const texts = [was, now].map((value) => JSON.stringify(value) ?? "not set");
  // Long prompts are quoted from just before their first difference.
  const first = texts[0]?.split("").findIndex((letter, at) => letter !== texts[1]?.[at]) ?? 0;
  const from = Math.max(0, (first < 0 ? (texts[0]?.length ?? 0) : first) - 40);
  const [old, fresh] = texts.map((text) => (from > 0 ? "…" : "") + oneLine(text.slice(from), 100));
  return [`${path.join(".")} was ${old} and is now ${fresh}`];
}

/** What makes two setups different games: the name, version, options, talk or seats. */
export function gameChanges(was: GameSetup, now: GameSetup): string[] {
  const fields = (one: GameSetup, other: GameSetup) => {
    const { game, version, options, former, talk, seats } = one;
    return { game, version, options: { ...other.former, ...former, ...options }, talk, seats };
  };
  return differences(fields(was, now), fields(now, was));
}

export function sameGame(one: GameSetup, other: GameSetup): boolean {
  return gameChanges(one, other).length === 0;
}

export function sameAgent(one: AgentIdentity, other: AgentIdentity): boolean {
  return agentKey(one) === agentKey(other);
}

/** Why two agents are not the same, for a message. Empty if they are. */
export function identityChanges(was: AgentIdentity, now: AgentIdentity): string[] {
  if (sameAgent(was, now)) return [];
  return differences({ spec: was.spec, ...was.settings }, { spec: now.spec, ...now.settings });
}
