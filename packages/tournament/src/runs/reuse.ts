import { type AgentIdentity, InputError } from "@tiltyard/engine";
import { gameChanges, labelOf, type Plan, type Run, sameAgent } from "@tiltyard/store";
import type { PlayedMatch, ScheduledMatch } from "../round.ts";

/** A function, or an `exec:` agent that names no files, may have changed unseen since it played. */
export function mayHaveChanged({ spec, settings }: AgentIdentity): boolean {
  return /^(exec|function):/.test(spec) && Object.keys(settings?.files ?? {}).length === 0;
}

/** The same agent in a stored run, where it may have had another name. Its own name is preferred. */
export function sameAgentIn(stored: Run, agent: AgentIdentity): AgentIdentity | undefined {
  const equals = stored.agents.filter((other) => sameAgent(other, agent));
  return equals.find(({ name }) => name === agent.name) ?? equals[0];
}

/** Finds the matches of a stored run that `plan` would play again among the agents named. */
export function reusable(
  stored: Run,
  plan: Plan,
  names: readonly string[],
): (match: ScheduledMatch) => PlayedMatch | undefined {
  for (const game of plan.games) {
    const was = stored.games.find((other) => labelOf(other) === labelOf(game)) ?? game;
    const changes = gameChanges(was, game);
    if (changes.length === 0) continue;
    throw new InputError(`${stored.path} played another ${labelOf(game)}: ${changes.join("; ")}.`);
  }
  const formerNames = new Map<string, string>();
  for (const agent of plan.agents) {
    if (!names.includes(agent.name) || mayHaveChanged(agent)) continue;
    const former = sameAgentIn(stored, agent);
    if (former) formerNames.set(agent.name, former.name);
  }
  const key = (game: string, seed: string, agents: unknown[]) =>
    JSON.stringify([game, seed, agents]);
  const played = new Map(
    stored.matches.map((entry) => {
      const agents = entry.seats.map(({ agent }) => agent);
      return [key(entry.game, entry.seed, agents), entry];
    }),
  );
  return ({ game, seed, agents, round }) => {
    const former = agents.map((name) => formerNames.get(name));
    const entry = played.get(key(game, seed, former));
    const seats = entry?.seats.map((seat, number) => ({ ...seat, agent: agents[number] ?? "" }));
    return entry && seats && { ...entry, round, seats, reused: true };
  };
}
