import { isUnmetered } from "@tiltyard/host";
import { readPlans } from "@tiltyard/store";

/**
 * The agents that were unmetered under any plan of a run. `meter` is no part of an agent's identity,
 * so a run may continue with it on, and what was spent before then stays unknown.
 */
export function onceUnmetered(path: string | undefined): string[] {
  const agents = path === undefined ? [] : readPlans(path).flatMap((plan) => plan.agents);
  return agents.filter(isUnmetered).map(({ name }) => name);
}
