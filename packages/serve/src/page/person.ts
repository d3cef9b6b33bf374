import { timingSafeEqual } from "node:crypto";
import { type LiveMatch, MatchSeat, Refusal } from "@tiltyard/arena";
import { type Attempt, isHuman, readMove, sha256 } from "@tiltyard/engine";

/**
 * What lets a page play a seat. It comes from the match's salt, which is secret until the end, so
 * nothing is stored and a link outlives a restart.
 */
export function seatKey({ referee }: LiveMatch, seat: number): string {
  return sha256(`page ${seat} ${referee.header.salt}`).slice(0, 32);
}

/** The fragment of the address at which the person plays a match. */
export function personRoute(match: LiveMatch): string {
  const key = seatKey(match, match.referee.header.agents.findIndex(isHuman));
  return `#${new URLSearchParams({ match: match.id, key })}`;
}

/** A person's slip is refused before the referee sees it, so it never counts towards a forfeit. */
export async function playMove(seat: MatchSeat, turn: number, attempt: Attempt): Promise<void> {
  const { live, number } = seat;
  const { referee } = live;
  if (number !== null && referee.toMove.includes(number) && referee.turn(number) === turn) {
    const parsed = readMove(referee.game, referee.seatView(number), attempt.move);
    if ("refusal" in parsed) throw new Refusal(parsed.refusal);
  }
  await seat.move(turn, attempt);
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
