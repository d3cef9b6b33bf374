import { join } from "node:path";
import type { Scale } from "@tiltyard/engine";
import { z } from "zod";
import { appendJsonl, readJsonl } from "./jsonl.ts";
import { userFolder } from "./user-folder.ts";

const SCALES_FORMAT = 1;

const rating = z.object({
  rating: z.number(),
  error: z.number().min(0),
  stepError: z.number().min(0).optional(),
});

const storedScale = z.object({
  format: z.literal(SCALES_FORMAT),
  version: z.string(),
  play: z.string(),
  options: z.record(z.string(), z.unknown()),
  partners: z.array(z.string()).optional(),
  bots: z.record(z.string(), rating),
});

/** The cache of plug-ins' scales, one a line. */
function scalesFile(): string {
  return join(userFolder(), "scales.cache");
}

/** A line that is damaged or of another format is skipped, since measuring makes it again. */
export function readScale(version: string): Scale | undefined {
  const lines = readJsonl(scalesFile(), (value) => storedScale.safeParse(value).data);
  for (const { format: _, ...scale } of lines) if (scale.version === version) return scale;
}

export function storeScale(scale: Scale): void {
  appendJsonl(scalesFile(), "shared", [{ format: SCALES_FORMAT, ...scale }]);
}
