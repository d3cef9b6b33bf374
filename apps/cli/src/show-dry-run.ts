import { type DryRun, dollars } from "@tiltyard/tournament";

type Spending = Pick<DryRun, "calls" | "cost_usd" | "unmetered" | "budget_usd">;

/** The lines on money of any dry run. `cause` says what the cost depends on. */
export function spendingLines(plan: Spending, cause: string): string[] {
  const { low, typical, high } = plan.cost_usd;
  const cost = `${dollars(low)} to ${dollars(high)}, by ${cause}; typically ${dollars(typical)}`;
  return [
    `Model calls:  ${plan.calls > 0 ? "about " : ""}${plan.calls}`,
    `Cost:         ${high > 0 ? cost : plan.unmetered ? "unknown" : dollars(0)}`,
    `Budget:       ${dollars(plan.budget_usd)}${high > plan.budget_usd ? ", at which the run stops" : ""}`,
  ];
}
