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

const STOPS = {
  interrupted: "it was interrupted",
  budget: "the budget ran out",
  provider: "a model's provider failed",
  host: "the host could not go on",
};

function describeStop({ stopped, record }: Replay): string {
  if (stopped) return `Unfinished: ${STOPS[stopped.cause]}. ${stopped.message ?? ""}`.trim();
  if (record?.verification.status === "failed") return "The rest of the log does not verify.";
  if (!record) return "The match was left unfinished.";
  return "Unfinished: the log ends here. The match is still on, or its process was killed.";
}

/** A move's number, as `grade` prints it. */
export function numberOf({ frames }: Replay, frame: number): string {
  return frames[frame]?.number ?? String(frame);
}

/** A game's narration, with the agents' names in place of "seat 2". */
export function withNames(narration: string, names: string[]): string {
  return narration.replace(/\bseat (\d+)(?: \(you\))?/gi, (words, seat) => names[seat] ?? words);
}

/** How the match ended, once it has. */
export function describeEnd(replay: Replay, names: string[]) {
  const { result, status, scoring } = replay;
  if (status === "live") return;
  if (!result) return describeStop(replay);
  const resigned = result.forfeits?.filter(({ reason }) => reason === "resigned").length;
  if (names.length > 1 && resigned === names.length) return "A draw was declared.";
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
