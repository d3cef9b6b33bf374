import type { AgentIdentity } from "@tiltyard/engine";
import { publicName } from "@tiltyard/host";
import { renamed } from "./renamed.ts";
import type { Standings } from "./standings.ts";

/** Standings, or a part of them, with each of a run's agents under its public name. */
export function withPublicNames<Data>(data: Data, agents: readonly AgentIdentity[]): Data {
  return renamed(data, new Map(agents.map((agent) => [agent.name, publicName(agent)])));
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
