import { printable } from "@tiltyard/engine";
import { type DryRun, dollars, whole } from "@tiltyard/tournament";
import { print, printJson } from "./output.ts";

type Spending = Pick<DryRun, "calls" | "cost_usd" | "unmetered" | "budget_usd">;

export function callsLine({ calls, unmetered }: Spending): string {
  return `Model calls:  ${calls > 0 ? `about ${whole(calls)}` : unmetered ? "unknown" : 0}`;
}

export function cappedCostLine({ budget_usd }: Spending, likely?: number): string {
  const expected = likely === undefined ? "" : `about ${dollars(likely)}, and `;
  return `Cost:         ${expected}at most ${dollars(budget_usd)} (the available budget)`;
}

/**
 * The cost of a run whose length the budget does not set. `cause` says what the cost depends on.
 * An amount above the budget is never shown as the cost, since it cannot be spent.
 */
export function costLines(plan: Spending, cause: string): string[] {
  const { budget_usd, unmetered } = plan;
  const { low, typical, high } = plan.cost_usd;
  const estimate = `about ${dollars(typical)} (${dollars(low)} to ${dollars(high)}, depending on ${cause})`;
  if (high <= budget_usd) {
    return [
      `Cost:         ${high > 0 ? estimate : unmetered ? "unknown" : dollars(0)}`,
      `Budget:       ${dollars(budget_usd)}`,
    ];
  }
  const share = (cost: number) => `${Math.floor((100 * budget_usd) / cost) || "under 1"}%`;
  const isEnough = typical <= budget_usd;
  const covered = isEnough
    ? `should be enough; at the high estimate, it covers ${share(high)} of the matches`
    : `covers ${share(typical)} of the matches, or ${share(high)} at the high estimate`;
  return [
    cappedCostLine(plan, isEnough ? typical : undefined),
    `To finish:    ${estimate}`,
    `Budget:       ${covered}`,
  ];
}

/** Prints any dry run: as JSON, or as the lines that `describe` gives and then its warnings. */
export function showDryRun<Plan extends Pick<DryRun, "warnings">>(
  plan: Plan,
  { json }: { json?: boolean },
  describe: (plan: Plan) => string[],
): void {
  if (json) printJson(plan);
  else print(printable([...describe(plan), ...plan.warnings].join("\n")));
}
