import type { AgentIdentity } from "@tiltyard/engine";
import { publicName } from "@tiltyard/host";
import type { Standings } from "./standings.ts";

/**
 * Standings, or a part of them, with each of a run's agents under its public name. It goes through
 * every text, so that a note or a field that is added later is covered too.
 */
export function withPublicNames<Data>(data: Data, agents: readonly AgentIdentity[]): Data {
  const names = new Map(agents.map((agent) => [agent.name, publicName(agent)]));
  if ([...names].every(([name, shown]) => name === shown)) return data;
  // One name can be the start of another, so the longer goes first.
  const longestFirst = [...names.keys()].sort((one, other) => other.length - one.length);
  const escaped = longestFirst.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const anyName = new RegExp(escaped.join("|"), "g");

  function renamed(value: unknown): unknown {
    if (typeof value === "string") {
      return names.get(value) ?? value.replace(anyName, (name) => names.get(name) ?? "");
    }
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(renamed);
    return Object.fromEntries(Object.entries(value).map((entry) => entry.map(renamed)));
  }
  return renamed(data) as Data;
}

/** A run's standings as its outside agents may read them. An error's words stay with the host. */
export function publicStandings(standings: Standings, agents: readonly AgentIdentity[]): Standings {
  const missing = standings.missing.map(({ cause, matches, agents }) => ({
    cause,
    matches,
    agents,
  }));
  return withPublicNames({ ...standings, missing }, agents);
}
