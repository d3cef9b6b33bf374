import type { AgentIdentity, Line } from "./log.ts";
import { isOutside } from "./spec.ts";

interface Spending {
  calls: number;
  input: number;
  output: number;
  /** What the budget was charged: every call, and in full each reservation that never settled. */
  usd: number;
  /** The part of `usd` that is reservations which never settled, as after Ctrl-C or a crash. */
  abandonedUsd: number;
  /** Whether some call had no known price, which makes `usd` an upper bound. */
  unknownPrice: boolean;
}

/** Equal for a reservation and the line that settles it. */
export function reservationKey({ seat, id }: { seat: number; id?: number }): string {
  return `${seat} ${id}`;
}

/** What one seat, or the whole match, has spent. */
export function spending(lines: readonly Line[], seat?: number): Spending {
  const total: Spending = {
    calls: 0,
    input: 0,
    output: 0,
    usd: 0,
    abandonedUsd: 0,
    unknownPrice: false,
  };
  // A key has one call in flight at most, so its next reservation means that the last was lost.
  const open = new Map<string, number>();
  for (const line of lines) {
    if (!("seat" in line) || (seat !== undefined && line.seat !== seat)) continue;
    if (line.type === "reserve") {
      total.abandonedUsd += open.get(reservationKey(line)) ?? 0;
      open.set(reservationKey(line), line.usd);
    } else if (line.type === "release") {
      open.delete(reservationKey(line));
    } else if (line.type === "call") {
      open.delete(reservationKey(line));
      total.calls++;
      total.input += line.tokens.input;
      total.output += line.tokens.output;
      total.usd += line.counted_usd ?? line.cost_usd ?? 0;
      total.unknownPrice ||= line.cost_usd === null;
    }
  }
  for (const usd of open.values()) total.abandonedUsd += usd;
  total.usd += total.abandonedUsd;
  return total;
}

/** Whether an outside agent moved with no model call in the log, so that what it spent is unknown. */
export function playedUnmetered(
  agent: AgentIdentity,
  lines: readonly Line[],
  seat: number,
): boolean {
  if (!isOutside(agent)) return false;
  const own = lines.filter((line) => "seat" in line && line.seat === seat);
  const moved = own.some((line) => line.type === "move" && !line.opening);
  return moved && !own.some(({ type }) => type === "call");
}
