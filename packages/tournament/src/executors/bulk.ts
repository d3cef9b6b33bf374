import { botName, formatLines, type Line, playBots, startMatch } from "@tiltyard/engine";
import { type Bundle, summarize } from "@tiltyard/store";
import type { ScheduledMatch } from "../round.ts";
import type { Lineup } from "./lineup.ts";

/** Keeps an interruption prompt, and what a crash loses small, whatever a match costs. */
const BATCH_MILLISECONDS = 40;

/** Serves every batch of a thread, since a buffer for each log costs time and much memory. */
let buffer = Buffer.alloc(0);

function write(text: string, offset: number): number {
  // UTF-8 takes at most three bytes for each unit of a string.
  const needed = offset + 3 * text.length;
  if (needed > buffer.length) buffer = Buffer.concat([buffer], 2 * needed);
  return buffer.write(text, offset);
}

class Overrun extends Error {}

/** A match's log and referee, or nothing if it is still in play at the time `limit`. */
function playOne(lineup: Lineup, match: ScheduledMatch, limit: number | undefined) {
  const lines: Line[] = [];
  const terms = lineup.terms(match);
  const bots = terms.agents.map((agent) => botName(agent) ?? "");
  try {
    const referee = startMatch(lineup.entry(match.game).game, terms, (more) => {
      if (limit !== undefined && performance.now() > limit) throw new Overrun();
      lines.push(...more);
    });
    playBots(referee, bots);
    return { lines, referee };
  } catch (error) {
    if (!(error instanceof Overrun)) throw error;
  }
}

/**
 * Plays matches between bots in order, as many as fit in a batch's time. That is at least one,
 * unless it runs past `limit`, a time on `performance.now()`. The logs are good until the next call.
 */
export function playBatch(
  lineup: Lineup,
  matches: readonly ScheduledMatch[],
  limit?: number,
): Bundle {
  const deadline = performance.now() + BATCH_MILLISECONDS;
  const sizes: number[] = [];
  let end = 0;
  const summaries = [];
  for (const match of matches) {
    const played = playOne(lineup, match, limit);
    if (!played) break;
    const { lines, referee } = played;
    const size = write(formatLines(lines), end);
    sizes.push(size);
    end += size;
    summaries.push(summarize(referee, lines));
    if (performance.now() > deadline) break;
  }
  return { logs: buffer.subarray(0, end), sizes, summaries };
}
