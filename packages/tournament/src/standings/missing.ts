import { cached, type StoppedLine } from "@tiltyard/engine";
import { listed, plural } from "../wording.ts";

/** `unfinished` is a log that does not say why it stops: a crash, or a match still in play. */
type MissingCause = StoppedLine["cause"] | "unfinished" | "imported" | "absent";

/** A match with no result, for a reason that may depend on how it would have ended. */
export interface MissingMatch {
  game: string;
  /** A name for each seat. */
  agents: readonly string[];
  /** The id of its round. */
  round?: string;
  cause: MissingCause;
  message?: string;
  /** Those who did not come to play it. */
  absent?: readonly string[];
}

/** The missing matches of one cause. */
export interface Missing {
  cause: MissingCause;
  matches: number;
  /** Those who were absent, or else all who were seated. */
  agents: string[];
  /** Why the first of them stopped. */
  message?: string;
}

const CAUSES: Record<MissingCause, string> = {
  absent: "not played in the absence of",
  budget: "left unfinished at the budget's cap",
  provider: "left unfinished by a provider's fault",
  host: "left unfinished by the host's fault",
  interrupted: "left unfinished by an interruption",
  imported: "imported with no result",
  unfinished: "cut off by a crash, or still in play",
};

export function byCause(matches: readonly MissingMatch[]): Missing[] {
  const causes = new Map<MissingCause, MissingMatch[]>();
  for (const match of matches) cached(causes, match.cause, () => []).push(match);
  return [...causes]
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([cause, lost]) => ({
      cause,
      matches: lost.length,
      agents: [...new Set(lost.flatMap(({ absent, agents }) => absent ?? agents))].sort(),
      message: lost.flatMap(({ message }) => message ?? []).sort()[0],
    }));
}

export function describeMissing({ cause, matches, agents }: Missing): string {
  const who = cause === "absent" ? ` ${listed(agents)}` : ` (${listed(agents)})`;
  return `Missing: ${plural(matches, "match")} ${CAUSES[cause]}${who}.`;
}
