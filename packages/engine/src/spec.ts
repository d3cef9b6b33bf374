import type { AgentIdentity } from "./log.ts";

type Specified = Pick<AgentIdentity, "spec">;

/** `greedy` for `bot:greedy`, and null for an agent that is not a bot. */
export function botName({ spec }: Specified): string | null {
  return spec.startsWith("bot:") ? spec.slice("bot:".length) : null;
}

export function isRemote({ spec }: Specified): boolean {
  return spec.startsWith("remote:");
}

/** Whether an agent is a program, a client or an imported player, and so may pay for a model of its own. */
export function isOutside({ spec }: Specified): boolean {
  return /^(exec|remote|function|pgn):/.test(spec);
}

export function isHuman({ spec }: Specified): boolean {
  return spec === "human";
}
