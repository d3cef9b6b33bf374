import type { Act } from "../data.ts";
import { dollars, duration, figure } from "../format.ts";

/** The time, tokens and cost of some turns, as short phrases. */
export function describeUsage(acts: readonly Act[]): string[] {
  const used = { calls: 0, ms: 0, input: 0, output: 0, usd: 0, priced: true };
  let clock = 0;
  for (const { ms = 0, attempts } of acts) {
    clock += ms;
    for (const attempt of attempts) {
      if (attempt.type !== "call") continue;
      used.calls++;
      used.ms += attempt.ms;
      used.input += attempt.input;
      used.output += attempt.output;
      used.usd += attempt.usd ?? 0;
      used.priced &&= attempt.usd !== null;
    }
  }
  if (used.calls === 0) return clock > 0 ? [duration(clock)] : [];
  return [
    duration(used.ms),
    `${figure(used.input)} tokens in`,
    `${figure(used.output)} out`,
    dollars(used.priced ? used.usd : null),
  ];
}

export function refusalsIn({ attempts }: Act): number {
  return attempts.filter(({ type }) => type === "refused").length;
}
