import { at } from "./at.ts";
import type { AnyGame } from "./game.ts";
import type { ForfeitReason, LoggedResult, Result } from "./log.ts";

export interface Forfeit {
  seats: readonly number[];
  reason: ForfeitReason;
}

/**
 * Scores for an `outcome` game from any measure of how far each seat got. Ties count half. With
 * `teams`, a seat is compared only with the seats of other teams.
 */
export function outcomeScores(levels: readonly number[], teams?: readonly string[]): number[] {
  return levels.map((own, seat) => {
    let [beaten, opponents] = [0, 0];
    for (const [other, level] of levels.entries()) {
      if (other === seat || (teams && teams[other] === teams[seat])) continue;
      beaten += own > level ? 1 : own === level ? 0.5 : 0;
      opponents++;
    }
    return opponents > 0 ? beaten / opponents : 0.5;
  });
}

/** The seat that ranks first, unless another shares its rank. */
export function soleFirst(ranks: readonly number[]): number | null {
  const first = ranks.indexOf(1);
  return first >= 0 && ranks.lastIndexOf(1) === first ? first : null;
}

/** The seats that beat every opponent. A shared first place is a win only for teammates. */
function winnersOf(
  { scoring }: AnyGame,
  scores: readonly number[],
  ranks: readonly number[],
  teams: readonly string[] | undefined,
): number[] {
  const seats = [...ranks.keys()];
  if (scoring === "value") return [];
  const first = seats.filter((seat) => ranks[seat] === 1);
  if (scoring === "outcome" && (teams || first.length > 1)) {
    return first.filter((seat) => scores[seat] === 1);
  }
  const sides = new Set(first.map((seat) => teams?.[seat] ?? seat));
  return sides.size === 1 ? first : [];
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
  const teams = game.teams?.(state);
  let scores = played;
  if (game.scoring === "outcome" && forfeits.length > 0) {
    // In a team game a forfeit changes no other seat's score: the team that lost has still lost.
    scores = teams ? standing.map(({ score }) => score) : outcomeScores(ranks.map((rank) => -rank));
  }
  const winners = winnersOf(game, scores, ranks, teams);
  const result: Result = {
    // Adding 0 turns -0 into 0, which is what the log will read back.
    scores: scores.map((score) => score + 0),
    winner: winners.length === 1 ? at(winners, 0) : null,
    winners,
    reason,
    ranks,
  };
  if (teams) result.teams = teams;
  if (game.roles) result.roles = game.roles(state);
  if (reason === "played" && game.ending) result.ending = game.ending(state);
  if (forfeits.length > 0) {
    result.forfeits = forfeits.flatMap(({ seats, reason }) =>
      seats.map((seat) => ({ seat, reason })),
    );
  }
  return result;
}

/** All seats resign together only in an imported game, where it stands for an agreed or claimed draw. */
export function isDeclaredDraw(
  forfeits: readonly { reason: ForfeitReason }[],
  seats: number,
): boolean {
  return seats > 1 && forfeits.filter(({ reason }) => reason === "resigned").length === seats;
}

/** One sentence on how a match ended. `name` turns a seat into words. */
export function describeResult(
  result: LoggedResult,
  name = (seat: number) => `seat ${seat}`,
): string {
  const faults = {
    resigned: "resigned",
    illegal_moves: "forfeited by illegal moves",
    timeout: "ran out of time",
    crashed: "crashed",
  };
  const { forfeits = [] } = result;
  const causes = isDeclaredDraw(forfeits, result.scores.length)
    ? ["a draw was declared"]
    : forfeits.map(({ seat, reason }) => `${name(seat)} ${faults[reason]}`);
  if (result.ending) causes.unshift(result.ending);
  const { winner, winners = winner === null ? [] : [winner] } = result;
  const label = winners.length > 1 ? "Winners" : "Winner";
  const names = winners.map((seat) => name(seat)).join(", ");
  const outcome = winners.length === 0 ? "Match over" : `${label}: ${names}`;
  const scores = result.scores.map((score) => Number(score.toFixed(2))).join(", ");
  return `${outcome}${causes.length > 0 ? ` (${causes.join("; ")})` : ""}. Scores: ${scores}.`;
}
