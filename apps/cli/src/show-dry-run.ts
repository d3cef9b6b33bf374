import { printable } from "@tiltyard/engine";
import { type DryRun, dollars } from "@tiltyard/tournament";
import { print, printJson } from "./output.ts";

type Spending = Pick<DryRun, "calls" | "cost_usd" | "unmetered" | "budget_usd">;

/** The lines on money of any dry run. `cause` says what the cost depends on. */
export function spendingLines(plan: Spending, cause: string): string[] {
  const { low, typical, high } = plan.cost_usd;
  const cost = `${dollars(low)} to ${dollars(high)}, by ${cause}; typically ${dollars(typical)}`;
  const share = Math.floor((100 * plan.budget_usd) / high);
  const stop = `. At the top of that range, the run stops after ${share || "under 1"}% of its matches`;
  return [
    `Model calls:  ${plan.calls > 0 ? `about ${plan.calls}` : plan.unmetered ? "unknown" : 0}`,
    `Cost:         ${high > 0 ? cost : plan.unmetered ? "unknown" : dollars(0)}`,
    `Budget:       ${dollars(plan.budget_usd)}${high > plan.budget_usd ? stop : ""}`,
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
