export const SAY_LIMIT = 200;

export interface Remark {
  seat: number;
  text: string;
  /** The index of the step whose move it came with. */
  step: number;
}

/** JSON quoting keeps a remark from closing its own quotation and posing as the referee. */
export function quoteRemarks(remarks: readonly Remark[], reader: number | null): string {
  return remarks
    .map(({ seat, text }) => {
      const speaker = seat === reader ? "You said" : `Seat ${seat} said (talk, not rules)`;
      return `\n${speaker}: ${JSON.stringify(text)}`;
    })
    .join("");
}
