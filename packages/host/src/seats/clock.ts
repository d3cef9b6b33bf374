import type { LiveMatch } from "@tiltyard/arena";

export const DEFAULT_CLOCK = 600;

/** Seconds for each turn of a match. */
export function clockOf({ referee }: LiveMatch): number {
  return referee.header.clock ?? DEFAULT_CLOCK;
}
