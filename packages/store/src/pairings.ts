import { join } from "node:path";
import { z } from "zod";
import { appendJsonl, readJsonl } from "./jsonl.ts";

const PAIRINGS = "pairings.jsonl";

const count = z.int().min(1);

const batchSchema = z.object({
  format: z.literal(1),
  /** A digest of the agents, games and precision for which it was chosen. */
  terms: z.string(),
  stage: count,
  rounds: z.array(
    z.object({ game: z.string(), number: count, agents: z.array(z.string()), sharers: count }),
  ),
});

/** Rounds that an adaptive run chose at one time. */
export type Batch = Omit<z.infer<typeof batchSchema>, "format">;

/** The caller holds the run's lock. */
export function recordBatch(path: string, batch: Batch): void {
  appendJsonl(join(path, PAIRINGS), "sole", [{ format: 1, ...batch }]);
}

export function readBatches(path: string): Batch[] {
  return [...readJsonl(join(path, PAIRINGS), (value) => batchSchema.safeParse(value).data)];
}
