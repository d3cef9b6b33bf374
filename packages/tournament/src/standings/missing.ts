import { cached, type Scoring, type StoppedLine } from "@tiltyard/engine";
import { listed, plural } from "../wording.ts";
import type { Played } from "./comparisons.ts";
import type { Seats } from "./placings.ts";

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

/** A missing match, with its agents by number. */
export interface MissingResult {
  /** The matches of one round share it. */
  round: string;
  scoring: Scoring;
  agents: readonly number[];
  /** Those whose results it leaves in doubt: the absent, or else all who were seated. */
  doubted: readonly number[];
  absent: boolean;
  /** The scores that it is taken to lie between. */
  lowest: number;
  highest: number;
  factors?: Played["factors"];
}

/** What a table lacks: its missing matches, and by round the finished ones that wait for them. */
export interface MissingResults {
  gaps: readonly MissingResult[];
  waiting: ReadonlyMap<string, readonly Seats[]>;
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

/**
 * The rounds that leave `loser` or `winner` in doubt, played out as badly as they can go for the one
 * and as well as they can for the other.
 */
export function withExtremeResults(
  { gaps, waiting }: MissingResults,
  loser?: number,
  winner?: number,
): Played[] {
  const rounds = new Map<string, Played & { matches: Seats[] }>();
  for (const { round, scoring, agents, doubted, lowest, highest, factors } of gaps) {
    const [loses, wins] = [loser, winner].map((one) => doubted.find((agent) => agent === one));
    if (loses === undefined && wins === undefined) continue;
    const against = loses === undefined ? lowest : highest;
    const rest = scoring === "value" ? (lowest + highest) / 2 : against;
    const seats = agents.map((agent) => {
      const [rank, score] =
        agent === loses ? [3, lowest] : agent === wins ? [1, highest] : [2, rest];
      return { agent, rank, score, luck: 0, forfeit: false };
    });
    // A round alone holds no other agent with the same partners, so it is rated by finishing order.
    const finished = waiting.get(round) ?? [];
    const played = () => ({ scoring: "payoff" as const, matches: [...finished], factors });
    cached(rounds, round, played).matches.push(seats);
  }
  return [...rounds.values()];
}
