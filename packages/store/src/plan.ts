import { existsSync } from "node:fs";
import { join } from "node:path";
import { agentIdentity, InputError, oneLine } from "@tiltyard/engine";
import { z } from "zod";
import { gameChanges, gameSchema, identityChanges, labelOf } from "./identity.ts";
import { INDEX } from "./index-file.ts";
import { readJsonl } from "./jsonl.ts";
import { BULK, MATCHES } from "./stored-logs.ts";

export const RUN_FORMAT = 1;
export const PLANS = "run.jsonl";

const plannedGame = gameSchema.extend({ seats: z.int().min(2), label: z.string().optional() });

const planSchema = z.object({
  type: z.literal("plan"),
  format: z.literal(RUN_FORMAT),
  kind: z.enum(["tournament", "gate"]),
  /** Random. The ids of rounds and matches derive from it, and so say nothing of the seed. */
  id: z.string(),
  seed: z.string(),
  games: z.array(plannedGame),
  agents: z.array(agentIdentity),
  budget: z.number().min(0),
  clock: z.number().positive(),
  /** What the kind of run needs to make its schedule again. */
  settings: z.record(z.string(), z.unknown()),
});

export type PlannedGame = z.infer<typeof plannedGame>;

/** What a run was asked to play. Each command that asks for something else appends another. */
export type Plan = z.infer<typeof planSchema>;

export function isRun(path: string): boolean {
  return existsSync(join(path, PLANS));
}

/** Oldest first. None if the folder holds no run. */
export function readPlans(path: string): Plan[] {
  const file = join(path, PLANS);
  const plans = readJsonl(file, (line) => {
    // 0.1.0 left a torn plan in place and unmarked when it appended the next.
    if (line === undefined) return;
    const parsed = planSchema.safeParse(line);
    if (parsed.success) return parsed.data;
    const { format } = Object(line);
    throw new InputError(
      format > RUN_FORMAT
        ? `${file} has format ${format}, and this Tiltyard reads up to ${RUN_FORMAT}. Upgrade it.`
        : `${file} is not the plan of a run: ${oneLine(z.prettifyError(parsed.error), 200)}`,
    );
  });
  return [...plans];
}

/** What the run at a path was last asked to play. */
export function lastPlan(path: string, plans = readPlans(path)): Plan {
  const plan = plans.at(-1);
  if (plan) return plan;
  const cause = isRun(path) ? `its ${PLANS} has no whole line of JSON` : `it has no ${PLANS}`;
  throw new InputError(`${path} holds no run: ${cause}.`);
}

/** Every game and agent that the plans name, each as it was last given. */
export function everPlanned(plans: readonly Plan[]): Pick<Plan, "games" | "agents"> {
  const games = new Map(plans.flatMap((plan) => plan.games).map((one) => [labelOf(one), one]));
  const agents = new Map(plans.flatMap((plan) => plan.agents).map((one) => [one.name, one]));
  return { games: [...games.values()], agents: [...agents.values()] };
}

/** Refuses a plan under which the matches that a run already holds would mean something else. */
export function checkContinues(path: string, earlier: readonly Plan[], plan: Plan): void {
  const [first] = earlier;
  if (!first) {
    const taken = [INDEX, BULK, MATCHES].find((name) => existsSync(join(path, name)));
    if (!taken) return;
    throw new InputError(`${path} holds no run, but has "${taken}". Choose another --out.`);
  }
  const { games, agents } = everPlanned(earlier);
  const changes: string[] = [];
  if (first.kind !== plan.kind) {
    changes.push(`the kind of run was "${first.kind}" and is now "${plan.kind}"`);
  }
  if (first.seed !== plan.seed) changes.push("the seed differs");
  for (const now of plan.games) {
    const was = games.find((one) => labelOf(one) === labelOf(now)) ?? now;
    changes.push(...gameChanges(was, now).map((change) => `${labelOf(now)}: ${change}`));
  }
  for (const now of plan.agents) {
    const was = agents.find(({ name }) => name === now.name) ?? now;
    changes.push(...identityChanges(was, now).map((change) => `${now.name}: ${change}`));
  }
  if (changes.length === 0) return;
  throw new InputError(
    `The run in ${path} cannot resume with these changes:\n  ${changes.join("\n  ")}\nUndo them, give a changed agent a new name or a changed game a new label, or choose another --out.`,
  );
}
