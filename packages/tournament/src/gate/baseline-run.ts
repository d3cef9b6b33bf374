import { botName, InputError } from "@tiltyard/engine";
import type { GivenAgent } from "@tiltyard/host";
import { type Agent, storedAgent } from "@tiltyard/host";
import { type Plan, type Run, sameAgent } from "@tiltyard/store";
import { matchesOf, type Round } from "../round.ts";
import { mayHaveChanged, reusable, sameAgentIn } from "../runs/reuse.ts";

interface Baseline {
  agent: Agent;
  /** Known only from the stored run, so that it cannot play any more matches. */
  recorded: boolean;
}

/**
 * A name in the stored run means the agent as it was then, although a pull request may have changed
 * what the name stands for now. `resolve` gives the latter.
 */
export function baselineIn(stored: Run, given: GivenAgent, resolve: () => Agent): Baseline {
  const then = stored.agents.find(({ name }) => name === given);
  try {
    const agent = resolve();
    if (!then || sameAgent(then, agent)) return { agent, recorded: false };
  } catch (error) {
    if (!then || !(error instanceof InputError)) throw error;
  }
  return { agent: storedAgent(then), recorded: true };
}

/** The built-in bots that the baseline met. No other agent of a stored run is seated unasked. */
export function botsMet(stored: Run, baseline: Agent): Agent[] {
  const former = sameAgentIn(stored, baseline);
  const met = new Set<string>();
  for (const { seats } of stored.matches) {
    if (!seats.some(({ agent }) => agent === former?.name)) continue;
    for (const { agent } of seats) met.add(agent);
  }
  const wanted = stored.plan.settings.opponents;
  const named = Array.isArray(wanted) && wanted.length > 0 ? new Set(wanted) : undefined;
  return stored.agents
    .filter((agent) => botName(agent) !== null && met.has(agent.name))
    .filter((agent) => named?.has(agent.name) ?? agent !== former)
    .map(storedAgent);
}

/** Returns a function that counts a game's first rounds for which the stored run has all `lineups`. */
export function storedRounds(
  stored: Run,
  plan: Plan,
  names: readonly string[],
): (game: string, lineups: readonly Round["agents"][]) => number {
  const reused = reusable(stored, plan, names);
  return (game, lineups) => {
    const has = (number: number) =>
      lineups.length > 0 &&
      lineups.every((agents) =>
        matchesOf(plan, { game, number, agents, sharers: 1 }).every(reused),
      );
    let rounds = 0;
    while (has(rounds + 1)) rounds++;
    return rounds;
  };
}

export function nothingToReuse(
  stored: Run,
  reusedAgents: Agent[],
  opponents: string[],
): InputError {
  const unseen = reusedAgents.find(mayHaveChanged);
  const there = stored.agents.map(({ name }) => name).join(", ");
  const cause = unseen
    ? `${unseen.name} names no files, so it may have changed since`
    : opponents.length === 0
      ? "name an opponent that the baseline met there, with --opponent"
      : "it has no round of this baseline against each opponent, with the same settings";
  return new InputError(`Nothing in ${stored.path} can be reused: ${cause}. It holds: ${there}.`);
}
