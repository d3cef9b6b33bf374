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

/** Whom a remark was for, unless that was all. */
export function describeReach({ to }: Act, names: string[]): string | undefined {
  if (typeof to === "number") return `whispers to ${names[to]}`;
  return to && (to === "team" ? "tells its team" : "says, unheard");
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
  const winners = new Intl.ListFormat("en").format(result.winners.map((seat) => names[seat] ?? ""));
  const verb = result.winners.length > 1 ? "win" : "wins";
  const outcome = winners ? `${winners} ${verb}` : noWinner;
  return causes.length > 0 ? `${outcome}: ${causes.join("; ")}.` : `${outcome}.`;
}
