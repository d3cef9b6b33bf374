export function seatName(seat: number, reader: number | null): string {
  return seat === reader ? "you" : `seat ${seat}`;
}

export function signed(chips: number): string {
  return chips > 0 ? `+${chips}` : String(chips);
}

/** `1 hand`, `2 hands`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
