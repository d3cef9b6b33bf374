import type { AnyGame } from "./game.ts";
import type { ForfeitReason, Result } from "./log.ts";

export interface Forfeit {
  seats: readonly number[];
  reason: ForfeitReason;
}

/** Scores for an `outcome` game from any measure of how far each seat got. Ties count half. */
export function outcomeScores(levels: readonly number[]): number[] {
  return levels.map((own) => {
    let beaten = -0.5;
    for (const other of levels) beaten += own > other ? 1 : own === other ? 0.5 : 0;
    return beaten / (levels.length - 1);
  });
}

/** The seat that ranks first, unless another shares its rank. */
export function soleFirst(ranks: readonly number[]): number | null {
  const first = ranks.indexOf(1);
  return first >= 0 && ranks.lastIndexOf(1) === first ? first : null;
}

/** Ranks the seats by score, and below them those that forfeited, the earliest last. */
export function resultOf(
  game: AnyGame,
  state: unknown,
  forfeits: readonly Forfeit[],
  reason: Result["reason"],
): Result {
  const played = game.scores(state);
  const standing = played.map((score, seat) => {
    const left = forfeits.findIndex(({ seats }) => seats.includes(seat));
    return left < 0 ? { lasted: forfeits.length, score } : { lasted: left, score: 0 };
  });
  const ranks = standing.map(
    (own) =>
      1 +
      standing.filter((other) => (other.lasted - own.lasted || other.score - own.score) > 0).length,
  );
  const byRank = game.scoring === "outcome" && forfeits.length > 0;
  const result: Result = {
    // Adding 0 turns -0 into 0, which is what the log will read back.
    scores: (byRank ? outcomeScores(ranks.map((rank) => -rank)) : played).map((score) => score + 0),
    winner: game.scoring === "value" ? null : soleFirst(ranks),
    reason,
    ranks,
  };
  if (reason === "played" && game.ending) result.ending = game.ending(state);
  if (forfeits.length > 0) {
    result.forfeits = forfeits.flatMap(({ seats, reason }) =>
      seats.map((seat) => ({ seat, reason })),
    );
  }
  return result;
}

/** One sentence on how a match ended. `name` turns a seat into words. */
export function describeResult(result: Result, name = (seat: number) => `seat ${seat}`): string {
  const faults = {
    resigned: "resigned",
    illegal_moves: "forfeited by illegal moves",
    timeout: "ran out of time",
    crashed: "crashed",
  };
  const causes = (result.forfeits ?? []).map(
    ({ seat, reason }) => `${name(seat)} ${faults[reason]}`,
  );
  if (result.ending) causes.unshift(result.ending);
  const outcome = result.winner === null ? "Match over" : `Winner: ${name(result.winner)}`;
  const scores = result.scores.map((score) => Number(score.toFixed(2))).join(", ");
  return `${outcome}${causes.length > 0 ? ` (${causes.join("; ")})` : ""}. Scores: ${scores}.`;
}
