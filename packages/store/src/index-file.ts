import { agentIdentity, forfeitReason } from "@tiltyard/engine";
import { z } from "zod";
import { gameSchema } from "./identity.ts";
import { readJsonl } from "./jsonl.ts";
import type { MatchSummary } from "./summary.ts";

export const INDEX = "index.jsonl";
const INDEX_FORMAT = 1;

const setupSchema = gameSchema.extend({
  agents: z.array(agentIdentity),
  practice: z.boolean().optional(),
});

/** What an arena stores with each match. In a run, the plan says it for all. */
export type MatchSetup = z.infer<typeof setupSchema>;

/** A finished match, and where in the folder its log is. */
export interface IndexEntry extends MatchSummary {
  format: typeof INDEX_FORMAT;
  file: string;
  at: number;
  /** 0 for an arena's match whose log was deleted. */
  bytes: number;
  setup?: MatchSetup;
  started?: string;
}

const amount = z.number().min(0);

const entrySchema: z.ZodType<IndexEntry, IndexEntry> = z.object({
  format: z.literal(INDEX_FORMAT),
  id: z.string(),
  game: z.string(),
  scoring: z.enum(["outcome", "payoff", "value"]),
  seed: z.string(),
  round: z
    .object({
      id: z.string(),
      matches: amount,
      number: amount.optional(),
      stage: amount.optional(),
    })
    .optional(),
  moves: amount,
  seats: z.array(
    z.object({
      agent: z.string(),
      score: z.number(),
      rank: amount,
      moves: amount,
      team: z.string().optional(),
      role: z.string().optional(),
      luck: z.number().optional(),
      refused: amount.optional(),
      forfeit: forfeitReason.optional(),
      ms: amount.optional(),
      calls: amount.optional(),
      input: amount.optional(),
      output: amount.optional(),
      usd: amount.optional(),
      abandoned_usd: amount.optional(),
      unknown_price: z.literal(true).optional(),
      unmetered: z.literal(true).optional(),
      served: z.array(z.string()).optional(),
    }),
  ),
  figures: z.record(z.string(), z.number()).optional(),
  play: z.string().optional(),
  file: z.string(),
  at: amount,
  bytes: amount,
  setup: setupSchema.optional(),
  started: z.string().optional(),
});

export function indexEntry(
  { id, game, scoring, seed, round, moves, seats, figures, play }: MatchSummary,
  file: string,
  at: number,
  bytes: number,
): IndexEntry {
  const format = INDEX_FORMAT;
  return { format, id, game, scoring, seed, round, moves, seats, figures, play, file, at, bytes };
}

export interface Index {
  /** The entries that can be read, by log file. */
  byFile: Map<string, IndexEntry[]>;
  /** Damaged ones included. */
  lines: number;
}

export function readIndex(file: string): Index {
  const byFile = new Map<string, IndexEntry[]>();
  // Compiled, and asked only for yes or no, zod copies nothing and takes a fraction of the time.
  const schema = z.compile(entrySchema);
  let lines = 0;
  function parse(value: unknown): IndexEntry | undefined {
    lines++;
    return schema.validate(value) ? value : undefined;
  }
  for (const entry of readJsonl(file, parse)) {
    const entries = byFile.get(entry.file);
    // One string serves all the entries of a file.
    entry.file = entries?.[0]?.file ?? entry.file;
    if (entries) entries.push(entry);
    else byFile.set(entry.file, [entry]);
  }
  return { byFile, lines };
}
