import { InputError, oneLine } from "@tiltyard/engine";
import { isTrusted, recordTrust } from "@tiltyard/store";
import { DEFAULT_BUDGET } from "../money/budget.ts";
import { type Agent, splitSpec } from "../specs/agent.ts";

/** What seating an agent would do that someone else's log must not be able to ask for. */
function riskOf({ spec, hosting }: Agent): string | undefined {
  const { kind, target } = splitSpec(spec);
  if (kind === "exec" || kind === "uci") return `run the command "${oneLine(target, 300)}"`;
  if (hosting?.key_env) return `send the value of ${hosting.key_env} to ${oneLine(spec, 300)}`;
  if (hosting?.price) return `count the cost of ${oneLine(spec, 300)} at a price of its own`;
}

/** The settings of an agent that the user approves by naming it. */
function approvedSettings({ spec, hosting }: Agent): unknown[] {
  const { key_env, env, folder, price } = hosting ?? {};
  const prices = price && [price.input, price.output, price.cache_read, price.cache_write];
  // A log that drops `meter`, or lowers a price, would let a known program spend past the cap.
  const metering = hosting?.meter ? [hosting.prices ?? {}] : [];
  return [spec, key_env, env, folder, prices, ...metering];
}

/** Remembers that the user named these agents, so that `resume` may seat them again without --trust. */
export function trustAgents(agents: readonly Agent[]): void {
  for (const agent of agents.filter(riskOf)) recordTrust(approvedSettings(agent));
}

/** Remembers that the user gave a match or a run this cap. */
export function trustBudget(id: string, usd: number): void {
  if (usd > DEFAULT_BUDGET) recordTrust([id, usd]);
}

/** The cap to resume with. Someone else's log or run can lower the default, but not raise it. */
export function storedBudget(id: string, usd: number): number {
  return isTrusted([id, usd]) ? usd : Math.min(usd, DEFAULT_BUDGET);
}

/** Refuses stored agents that the user never named on this machine. */
export function requireTrust(agents: readonly Agent[]): void {
  const untrusted = agents.find((agent) => riskOf(agent) && !isTrusted(approvedSettings(agent)));
  if (!untrusted) return;
  throw new InputError(
    `Resuming would ${riskOf(untrusted)}, which you have not set up on this machine. If you want that, add --trust.`,
  );
}
