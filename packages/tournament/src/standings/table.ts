import { at } from "@tiltyard/engine";
import { type Estimate, estimateMean, higherMean, meanOf, rate } from "@tiltyard/stats";
import { rounded, roundedEstimate } from "../rounding.ts";
import type { Evidence } from "./evidence.ts";
import { nextInGroup, notesOn } from "./notes.ts";
import type { Standing, Table, Usage } from "./standings.ts";

interface Field {
  /** Sorted, and numbered as in the evidence. */
  names: readonly string[];
  anchor: string | null;
  /** Undefined leaves an agent out of the table. */
  usageOf(name: string): Usage | undefined;
}

export function tableOf(evidence: Evidence, { names, anchor, usageOf }: Field): Table {
  const { careers, scoring } = evidence;
  const options = { anchor: anchor === null ? undefined : names.indexOf(anchor) };
  const ratings = rate(names.length, evidence.samples, options);
  const withoutForfeits = evidence.samplesWithoutForfeits
    ? rate(names.length, evidence.samplesWithoutForfeits, options)
    : ratings;
  const byMean = scoring === "value";

  const rows = ratings.players.flatMap((rated, agent) => {
    const usage = usageOf(at(names, agent));
    const career = at(careers, agent);
    // Rounded, so that agents who differ by no more than the fit's error stay in order of name.
    const earned = () => (byMean ? meanOf(career.corrected.values) : rounded(rated.rating, 4));
    // An agent with no rated match goes last, and not among the others at the prior's 1500.
    const merit = rated.samples > 0 ? earned() : -Number.MAX_VALUE;
    return usage ? [{ ...rated, agent, career, usage, merit }] : [];
  });
  rows.sort((one, other) => other.merit - one.merit);
  const groups = [...new Set(rows.map(({ group }) => group))];

  /** On few seeds, an interval would reach past the scores that a game of wins and losses has. */
  function possible(values: number[]): Estimate {
    const { mean, low, high } = roundedEstimate(estimateMean(values));
    if (scoring !== "outcome" || low === null || high === null) return { mean, low, high };
    return { mean, low: Math.max(low, Math.min(0, mean)), high: Math.min(high, Math.max(1, mean)) };
  }

  const standings = rows.map(({ agent, career, usage, ...rated }, index): Standing => {
    const { wins, draws, losses } = career;
    const next = nextInGroup(rows, index);
    const richer =
      next && (byMean || scoring === "payoff")
        ? rounded(higherMean(career.corrected, next.career.corrected), 4)
        : undefined;
    const better = byMean ? richer : next && rounded(ratings.better(agent, next.agent), 4);
    const scored = career.scores.length > 0;
    const clean = at(withoutForfeits.players, agent);
    return {
      agent: at(names, agent),
      matches: wins + draws + losses,
      rating: rounded(rated.rating, 1),
      low: rounded(rated.low, 1),
      high: rounded(rated.high, 1),
      seeds: rated.samples,
      wins,
      draws,
      losses,
      group: groups.indexOf(rated.group) + 1,
      better_than_next: better ?? null,
      ...(!byMean && richer !== undefined && { earns_more_than_next: richer }),
      ...(scored && { score: possible(career.scores) }),
      ...(scored && evidence.hasLuck && { corrected: possible(career.corrected.values) }),
      rating_without_forfeits: clean.samples > 0 ? rounded(clean.rating, 1) : null,
      ...usage,
    };
  });

  const meetings = rows.flatMap(({ agent, career }) =>
    rows.flatMap((opponent) => {
      const tallied = career.against[opponent.agent];
      if (!tallied) return [];
      return { agent: at(names, agent), opponent: at(names, opponent.agent), ...tallied };
    }),
  );
  return { standings, head_to_head: meetings, notes: notesOn(standings, byMean) };
}
