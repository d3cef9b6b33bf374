import { existsSync } from "node:fs";
import { join } from "node:path";
import { type AgentIdentity, InputError, oneLine } from "@tiltyard/engine";
import { z } from "zod";
import { INDEX } from "./index-file.ts";
import { jsonOf, linesOf } from "./lines.ts";
import { BULK, LIVE } from "./stored-logs.ts";

export const RUN_FORMAT = 1;
export const PLANS = "run.jsonl";

const values = z.record(z.string(), z.unknown());

const plannedGame = z.object({
  game: z.string(),
  version: z.int(),
  options: values,
  /** The game's `formerOptions`, which tell what an older plan meant by leaving one out. */
  former: values.optional(),
  talk: z.boolean(),
  seats: z.int().min(2),
});

const planSchema = z.object({
  type: z.literal("plan"),
  format: z.literal(RUN_FORMAT),
  kind: z.enum(["tournament", "gate"]),
  /** Random. The ids of rounds and matches derive from it, and so say nothing of the seed. */
  id: z.string(),
  seed: z.string(),
  games: z.array(plannedGame),
  agents: z.array(
    z.object({
      name: z.string(),
      spec: z.string(),
      settings: values.optional(),
      hosting: values.optional(),
    }),
  ),
  budget: z.number().min(0),
  clock: z.number().positive(),
  /** What the kind of run needs to make its schedule again. */
  settings: values,
});

export type PlannedGame = z.infer<typeof plannedGame>;

/** What a run was asked to play. Each command that asks for something else appends another. */
export type Plan = z.infer<typeof planSchema>;

export function isRun(path: string): boolean {
  return existsSync(join(path, PLANS));
}

/** Oldest first. None if the folder holds no run. */
export function readPlans(path: string): Plan[] {
  if (!isRun(path)) return [];
  const file = join(path, PLANS);
  // A plan that was cut off in writing was never acted on.
  const lines = [...linesOf(file)].map(jsonOf).filter((line) => line !== undefined);
  return lines.map((line) => {
    const parsed = planSchema.safeParse(line);
    if (parsed.success) return parsed.data;
    const { format } = Object(line);
    throw new InputError(
      format > RUN_FORMAT
        ? `${file} has format ${format}, and this Tiltyard reads up to ${RUN_FORMAT}. Upgrade it.`
        : `${file} is not the plan of a run: ${oneLine(z.prettifyError(parsed.error), 200)}`,
    );
  });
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
  const games = new Map(plans.flatMap((plan) => plan.games).map((one) => [one.game, one]));
  const agents = new Map(plans.flatMap((plan) => plan.agents).map((one) => [one.name, one]));
  return { games: [...games.values()], agents: [...agents.values()] };
}

/** Says what differs between two values, leaf by leaf: `effort was "low" and is now "high"`. */
function differences(was: unknown, now: unknown, path: string[] = []): string[] {
  if ([was, now].every((value) => typeof value === "object" && value !== null)) {
    const [before, after] = [Object(was), Object(now)];
    return Object.keys({ ...before, ...after }).flatMap((key) =>
      differences(before[key], after[key], [...path, key]),
    );
  }
  if (was === now) return [];
  const texts = [was, now].map((value) => JSON.stringify(value) ?? "not set");
  // Long prompts are quoted from just before the place where they part.
  const parting = texts[0]?.split("").findIndex((letter, at) => letter !== texts[1]?.[at]) ?? 0;
  const from = Math.max(0, (parting < 0 ? (texts[0]?.length ?? 0) : parting) - 40);
  const [old, fresh] = texts.map((text) => (from > 0 ? "…" : "") + oneLine(text.slice(from), 100));
  return [`${path.join(".")} was ${old} and is now ${fresh}`];
}

/** What makes one agent play differently from another. Names, prices and limits do not. */
export function identityChanges(was: AgentIdentity, now: AgentIdentity): string[] {
  return differences({ spec: was.spec, ...was.settings }, { spec: now.spec, ...now.settings });
}

export function gameChanges(was: PlannedGame, now: PlannedGame): string[] {
  const filled = ({ former: _, ...game }: PlannedGame, other: PlannedGame) => ({
    ...game,
    options: { ...other.former, ...game.options },
  });
  return differences(filled(was, now), filled(now, was));
}

/** Refuses a plan under which the matches that a run already holds would mean something else. */
export function checkContinues(path: string, earlier: readonly Plan[], plan: Plan): void {
  const [first] = earlier;
  if (!first) {
    const taken = [INDEX, BULK, LIVE].find((name) => existsSync(join(path, name)));
    if (!taken) return;
    throw new InputError(`${path} holds no run, but has "${taken}". Choose another --out.`);
  }
  const { games, agents } = everPlanned(earlier);
  const changes = differences(first.kind, plan.kind, ["the kind of run"]);
  if (first.seed !== plan.seed) changes.push("the seed is another");
  for (const now of plan.games) {
    const was = games.find(({ game }) => game === now.game) ?? now;
    changes.push(...gameChanges(was, now).map((change) => `${now.game}: ${change}`));
  }
  for (const now of plan.agents) {
    const was = agents.find(({ name }) => name === now.name) ?? now;
    changes.push(...identityChanges(was, now).map((change) => `${now.name}: ${change}`));
  }
  if (changes.length === 0) return;
  throw new InputError(
    `The run in ${path} cannot go on with these changes:\n  ${changes.join("\n  ")}\nUndo them, give a changed agent a new name, or choose another --out.`,
  );
}
