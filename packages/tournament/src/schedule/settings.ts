import { describeFaults, InputError } from "@tiltyard/engine";
import type { Plan } from "@tiltyard/store";
import { z } from "zod";
import type { TallyOptions } from "../standings/tally.ts";
import { type Entries, FORMATS, scheduledGames } from "./schedule.ts";

const count = z.int().min(1);

const scaleSchema = z.object({
  version: z.string(),
  levels: z.record(z.string(), z.object({ rating: z.number(), error: z.number().min(0) })),
  partners: z.array(z.string()).min(1).optional(),
});

const settingsSchema = z.object({
  format: z.enum(FORMATS),
  rounds: count,
  /** Paid agents play on past `rounds`, until the budget is spent. */
  until_spent: z.boolean(),
  /** Past this, tables are sampled. A run of 0.1.0 has none, and plays every table. */
  most_tables: count.optional(),
  stages: count.optional(),
  /** The rounds with which a run of stages began, which alone decide who meets whom. */
  deciding: count.optional(),
  /** The games of a run of stages that count by what each agent earns. */
  by_score: z.array(z.string()).optional(),
  anchor: z.string().optional(),
  /** The half-width at which an adaptive run stops. Without one, it lasts until the budget is spent. */
  precision: z.number().min(1).optional(),
  /** By game, the fixed scale that an adaptive run rates on. */
  scales: z.record(z.string(), scaleSchema).optional(),
  /** The agents that are seated only for those scales. */
  scale_bots: z.array(z.string()).optional(),
});

/** What a tournament keeps in its plan, to make its schedule again. */
export type TournamentSettings = z.infer<typeof settingsSchema>;

export function settingsOf({
  kind,
  settings,
}: Pick<Plan, "kind" | "settings">): TournamentSettings {
  if (kind !== "tournament") throw new InputError(`This run is a ${kind}, not a tournament.`);
  const parsed = settingsSchema.safeParse(settings);
  if (parsed.success) return parsed.data;
  throw new InputError(`Bad settings for a tournament. ${describeFaults(parsed.error)}`);
}

/** What a tournament's schedule is made from. */
export function plannedEntries(plan: Plan): Entries {
  const { rounds, stages, deciding, most_tables, by_score } = settingsOf(plan);
  return {
    games: scheduledGames(plan),
    agents: plan.agents.map(({ name }) => name),
    rounds,
    stages,
    deciding,
    maxTables: most_tables,
    byScore: by_score,
  };
}

/** The agents that a tournament is to rate, without the bots that its scales bring. */
export function entrantsIn(plan: Plan): string[] {
  const { scale_bots = [] } = settingsOf(plan);
  return plan.agents.map(({ name }) => name).filter((name) => !scale_bots.includes(name));
}

/** How the ratings of a run of any kind are fitted. */
export function tallyOptionsOf({ settings }: Pick<Plan, "settings">): TallyOptions {
  const { anchor, format, scales } = settingsSchema.partial().safeParse(settings).data ?? {};
  return { anchor, adaptive: format === "adaptive", scales };
}
