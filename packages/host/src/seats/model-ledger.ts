import { type Past, type Question, type Reservation, replySchema } from "@tiltyard/agents";
import type { LiveMatch } from "@tiltyard/arena";
import { type CallLine, type Line, logOf, replayLog } from "@tiltyard/engine";
import type { Funding } from "../money/budget.ts";
import { type Assignment, Stop } from "./driver.ts";

/** Whether a line is a call whose reply the seat acted on, or was about to. */
export function isUsedCall(line: Line): line is CallLine {
  return line.type === "call" && !line.discarded;
}

/** What the log holds of a seat's calls, so that none is made again. */
export function loggedCalls({ lines, referee }: LiveMatch, seat: number): Past {
  const calls = lines
    .filter(isUsedCall)
    .filter((line) => line.seat === seat)
    .map(({ turn, prompt, reply }) => ({ turn, prompt, reply: replySchema.parse(reply) }));
  const index = lines.findLastIndex(
    (line) => (isUsedCall(line) || line.type === "refused") && line.seat === seat,
  );
  const last = lines[index];
  if (last?.type !== "refused" || last.turn !== referee.turn(seat)) return { calls };
  // The log holds only the reason. The referee gives its whole answer again, word for word.
  const earlier = replayLog(referee.game, logOf(lines.slice(0, index))).referee;
  const verdict = earlier.refuseAgain(last);
  return { calls, refusal: "refusal" in verdict ? verdict.refusal : undefined };
}

/**
 * Sets a call's worst cost aside in the budget and in the log, which must always agree. A call with
 * no `turn` is a program's: others may be in flight beside it, and it counts toward the seat's next move.
 */
export async function reserveCall(
  { match, seat, signal }: Assignment,
  budget: Funding,
  { turn, conversation }: { turn?: number; conversation: Partial<Question["conversation"]> },
  usd: number,
): Promise<Reservation> {
  const reservation = await budget.reserve(usd, signal, match.id);
  if (!reservation) {
    throw new Stop(
      "budget",
      `the budget cannot cover the next call, which could cost $${usd.toFixed(4)}. Raise --budget.`,
    );
  }
  /** Until the line that settles it is stored, the log counts a reservation in full. */
  async function settle(cost: number, stored?: Promise<void>): Promise<void> {
    let counted = usd;
    try {
      await stored;
      counted = cost;
    } finally {
      reservation?.settle(counted);
    }
  }
  const id = turn === undefined && usd > 0 ? { id: match.lines.length } : {};
  const place = () => ({ seat, turn: turn ?? match.referee.turn(seat), ...id });
  try {
    if (usd > 0) await match.note({ type: "reserve", ...place(), usd });
  } catch (error) {
    reservation.settle(0);
    throw error;
  }
  return {
    record(call) {
      const first = !match.lines.some((line) => isUsedCall(line) && line.seat === seat);
      const system = first ? { system: conversation.system, tool: conversation.tool } : {};
      const stored = match.note({ type: "call", ...place(), ...system, ...call });
      return settle(call.counted_usd ?? call.cost_usd ?? 0, stored);
    },
    release: (reason) =>
      settle(0, usd > 0 ? match.note({ type: "release", ...place(), reason }) : undefined),
    abandon: () => reservation.settle(usd),
  };
}
