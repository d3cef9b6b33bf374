import { at, cached, outcomeScores } from "@tiltyard/engine";
import type { RoundResult } from "../round.ts";
import { passes } from "./all-play.ts";
import type { Entries, Schedule, Stage } from "./schedule.ts";
import { combinations, type Table } from "./tables.ts";

/** Makes the next stage's tables from the stages so far. None ends the tournament. */
type Draw = (stages: readonly Stage[], size: number) => Table[];

interface Earned {
  points: number;
  score: number;
  /** By `value` game, what it earned in how many seats. */
  earnings: Map<string, { sum: number; seats: number }>;
}

function earnedBy(earned: Map<string, Earned>, agent: string): Earned {
  return cached(earned, agent, () => ({ points: 0, score: 0, earnings: new Map() }));
}

/** A match gives each seat the share of its opponents that it beat. A skipped one is a walkover. */
function credit(earned: Map<string, Earned>, { round, matches, absent }: RoundResult): void {
  const add = (agent: string, points: number, score: number) => {
    const sum = earnedBy(earned, agent);
    // An agent that fills two seats earns their mean.
    const share = 1 / round.agents.filter((name) => name === agent).length;
    sum.points += points * share;
    sum.score += score * share;
  };
  for (const { seats } of matches) {
    const hasTeams = seats[0]?.team !== undefined;
    if (hasTeams && seats.some(({ forfeit }) => forfeit)) {
      // The teams' result is then no measure of the others, who are all level.
      for (const { agent, forfeit } of seats) add(agent, forfeit ? 0 : 0.5, 0);
      continue;
    }
    const teams = hasTeams ? seats.map(({ team = "" }) => team) : undefined;
    const shares = outcomeScores(
      seats.map(({ rank }) => -rank),
      teams,
    );
    for (const [seat, { agent, score }] of seats.entries()) add(agent, at(shares, seat), score);
  }
  for (const agent of round.agents) {
    if (absent && !absent.includes(agent)) add(agent, round.agents.length - matches.length, 0);
  }
}

/** Where each earns for itself, only its own score counts. Staying away earns nothing. */
function creditEarnings(
  earned: Map<string, Earned>,
  { round, matches, absent }: RoundResult,
): void {
  const add = (agent: string, score: number, seats: number) => {
    const { earnings } = earnedBy(earned, agent);
    const sums = cached(earnings, round.game, () => ({ sum: 0, seats: 0 }));
    sums.sum += score;
    sums.seats += seats;
  };
  for (const { agent, score } of matches.flatMap(({ seats }) => seats)) add(agent, score, 1);
  for (const agent of absent ?? []) add(agent, 0, round.agents.length - matches.length);
}

/** Plays one stage after another. Each table plays every game, and is as large as the largest needs. */
export function inStages(entries: Entries, draw: Draw): Schedule {
  const { byScore } = entries;
  const size = Math.max(...entries.games.map(({ seats }) => seats)) + (byScore ? 1 : 0);
  const deciding = entries.deciding ?? entries.rounds;
  const stages: Stage[] = [];
  const earned = new Map<string, Earned>();
  let tables: Table[] = [];
  let open = 0;

  function begin() {
    earned.clear();
    tables = draw(stages, size);
    const playing = tables.filter((table) => table.length > 1);
    const tablesOf = (seats: number) => playing.flatMap((table) => combinations(table, seats));
    const rounds = Math.max(entries.rounds, deciding);
    return passes({ ...entries, rounds, endless: undefined }, tablesOf, stages.length + 1);
  }

  /** Level points are separated by score, and then by seeding. */
  function rank(table: Table): Stage["tables"][number] {
    const rows = table.map((agent) => ({ agent, ...earnedBy(earned, agent) }));
    for (const game of byScore ?? []) {
      const sums = rows.map(({ earnings }) => earnings.get(game) ?? { sum: 0, seats: 0 });
      const means = sums.map(({ sum, seats }) => sum / Math.max(1, seats));
      // Beside other games, a match is worth the share of the table that the agent out-earned.
      const most = Math.max(...sums.map(({ seats }) => seats));
      const alone = entries.games.length === 1;
      const points = alone ? means : outcomeScores(means).map((share) => share * most);
      for (const [place, row] of rows.entries()) row.points += at(points, place);
    }
    const seed = ({ agent }: { agent: string }) => entries.agents.indexOf(agent);
    rows.sort(
      (one, two) => two.points - one.points || two.score - one.score || seed(one) - seed(two),
    );
    return rows.map(({ agent, points }) => ({ agent, points }));
  }

  let rounds = begin();
  return {
    stages,
    next() {
      let round = rounds.next().value;
      if (!round && open === 0 && tables.length > 0) {
        stages.push({ tables: tables.map(rank) });
        rounds = begin();
        round = rounds.next().value;
      }
      if (round) open++;
      return round;
    },
    report(result) {
      open--;
      if (result.round.number > deciding) return;
      if (byScore?.includes(result.round.game)) creditEarnings(earned, result);
      else credit(earned, result);
    },
    mayPlay: (agent) => tables.some((table) => table.includes(agent)),
  };
}
