import type { AgentIdentity } from "./log.ts";

type Specified = Pick<AgentIdentity, "spec">;

/** `greedy` for `bot:greedy`, and null for an agent that is not a bot. */
export function botName({ spec }: Specified): string | null {
  return spec.startsWith("bot:") ? spec.slice("bot:".length) : null;
}

export function isRemote({ spec }: Specified): boolean {
  return spec.startsWith("remote:");
}

export function isHuman({ spec }: Specified): boolean {
  return spec === "human";
}
