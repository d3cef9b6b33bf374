import { describeFaults, InputError } from "@tiltyard/engine";
import { z } from "zod";

export const budgetSchema = z.number().min(0);
export const clockSchema = z.number().positive();

const conditions = z
  .object({ seed: z.string(), budget: budgetSchema, clock: clockSchema })
  .partial();

/** Refuses what a caller of the library gave, if a log or a run could not be read back with it. */
export function checkConditions(given: object): void {
  const { error } = conditions.safeParse(given);
  if (error) throw new InputError(`Bad option. ${describeFaults(error)}`);
}
