import { timingSafeEqual } from "node:crypto";
import { type LiveMatch, MatchSeat } from "@tiltyard/arena";
import { isHuman, sha256 } from "@tiltyard/engine";

/**
 * What lets a page play a seat. It comes from the match's salt, which is secret until the end, so
 * nothing is stored and a link outlives a restart.
 */
export function seatKey({ referee }: LiveMatch, seat: number | null): string {
  return sha256(`page ${seat} ${referee.header.salt}`).slice(0, 32);
}

/** The person's seat that a key opens, if any. */
export function seatOfKey(match: LiveMatch, key: string): MatchSeat | undefined {
  const hashed = (text: string) => Buffer.from(sha256(text));
  const seat = match.referee.header.agents.findIndex(
    ({ spec }, seat) =>
      isHuman({ spec }) && timingSafeEqual(hashed(key), hashed(seatKey(match, seat))),
  );
  return seat < 0 ? undefined : new MatchSeat(match, seat);
}
