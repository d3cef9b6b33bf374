/** What a result is worth to a seat, from the chips that it wins or loses in the hand. */
export type Utility = (chips: number) => number;

/** So that a seat whose finish is settled still plays its cards. */
const CHIP_WEIGHT = 0.01;

/**
 * Roughly the chance to finish first, which is what poker is rated by: a seat takes risks when it is
 * behind, and fewer when ahead. `swing` is the usual size of one hand's result.
 */
export function toFinishFirst(
  totals: readonly number[],
  seat: number,
  handsLeft: number,
  swing: number,
): Utility {
  const best = Math.max(...totals.filter((_, other) => other !== seat));
  const lead = ((totals[seat] ?? 0) - best) / 2;
  const spread = swing * Math.sqrt(handsLeft + 0.05);
  return (chips) => {
    const ahead = (lead + chips) / spread;
    return ahead / Math.sqrt(1 + ahead * ahead) + (CHIP_WEIGHT * chips) / swing;
  };
}
