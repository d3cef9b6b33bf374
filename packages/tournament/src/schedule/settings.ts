import { describeFaults, InputError } from "@tiltyard/engine";
import type { Plan } from "@tiltyard/store";
import { z } from "zod";
import { FORMATS } from "./schedule.ts";

const count = z.int().min(1);

const settingsSchema = z.object({
  format: z.enum(FORMATS),
  rounds: count,
  /** Paid agents play on past `rounds`, until the budget is spent. */
  until_spent: z.boolean(),
  stages: count.optional(),
  /** The rounds with which a run of stages began, which alone decide who meets whom. */
  deciding: count.optional(),
  /** The games of a run of stages that count by what each agent earns. */
  by_score: z.array(z.string()).optional(),
  anchor: z.string().optional(),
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
