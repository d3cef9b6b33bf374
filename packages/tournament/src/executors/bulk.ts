import { botName, formatLines, type Line, messageOf, playBots, startMatch } from "@tiltyard/engine";
import { type Bundle, summarize } from "@tiltyard/store";
import type { ScheduledMatch } from "../round.ts";
import type { Lineup } from "./lineup.ts";

/** Bounds how long Ctrl-C waits and how much a crash loses, however slow a match is. */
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

/** A match that its game or a bot stopped, with its log so far. */
export interface Fault {
  message: string;
  lines: Line[];
}

/** Finished matches and, if the one after them was stopped, its fault. */
export interface Batch extends Bundle {
  fault?: Fault;
}

/** A match's log and summary, its fault, or nothing if it is still in play at the time `limit`. */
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
    return { lines, summary: summarize(referee, lines) };
  } catch (error) {
    if (!(error instanceof Overrun)) return { fault: { message: messageOf(error), lines } };
  }
}

/**
 * Plays matches between bots in order, as many as fit in a batch's time. That is at least one,
 * unless it has a fault or runs past `limit`, a time on `performance.now()`.
 * The logs are good until the next call.
 */
export function playBatch(
  lineup: Lineup,
  matches: readonly ScheduledMatch[],
  limit?: number,
): Batch {
  const deadline = performance.now() + BATCH_MILLISECONDS;
  const sizes: number[] = [];
  let end = 0;
  const summaries = [];
  let fault: Fault | undefined;
  for (const match of matches) {
    const played = playOne(lineup, match, limit);
    fault = played?.fault;
    if (!played?.summary) break;
    const { lines, summary } = played;
    const size = write(formatLines(lines), end);
    sizes.push(size);
    end += size;
    summaries.push(summary);
    if (performance.now() > deadline) break;
  }
  return { logs: buffer.subarray(0, end), sizes, summaries, fault };
}
