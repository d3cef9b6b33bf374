import type { Act, Replay } from "../data.ts";

export const FAULTS = {
  resigned: "resigned",
  illegal_moves: "forfeited by illegal moves",
  timeout: "ran out of time",
  crashed: "crashed",
};

export function describeAct({ seat, move, forfeit }: Act, names: string[]): string | undefined {
  if (forfeit) return `${names[seat]} ${FAULTS[forfeit.reason]}.`;
  return move && `${names[seat]} plays ${move}.`;
}

/** How the match ended, once it has. */
export function describeEnd({ result, status, scoring }: Replay, names: string[]) {
  if (status === "live") return;
  if (!result) return "The match was left unfinished.";
  const causes = (result.forfeits ?? []).map(
    ({ seat, reason }) => `${names[seat]} ${FAULTS[reason]}`,
  );
  if (result.ending) causes.unshift(result.ending);
  const noWinner = scoring === "value" ? "The match is over" : "Nobody wins";
  const outcome = result.winner === null ? noWinner : `${names[result.winner]} wins`;
  return causes.length > 0 ? `${outcome}: ${causes.join("; ")}.` : `${outcome}.`;
}
