import { sum } from "../common/numbers.ts";
import { inPlay } from "../common/poker.ts";
import { raiseRange, type Table, toCall } from "./table.ts";
import type { View } from "./view.ts";

/** The total that raises by a share of the pot, as the pot would be after a call. */
export function potRaise(table: Table, share: number): number {
  return table.bet + Math.round(share * (sum(table.stakes) + toCall(table)));
}

/** Any amount in range can be played. The least, half the pot, the pot and all-in are listed. */
export function legalMoves(view: View): string[] {
  const table = inPlay(view);
  const moves = toCall(table) > 0 ? ["fold", "call"] : ["check"];
  const range = raiseRange(table);
  if (typeof range === "string") return moves;
  let listed = 0;
  for (const total of [range.min, potRaise(table, 0.5), potRaise(table, 1), range.max]) {
    if (total <= listed || total > range.max) continue;
    moves.push(`raise ${total}`);
    listed = total;
  }
  return moves;
}
