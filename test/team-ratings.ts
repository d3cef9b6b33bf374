// Made-up matches between teams, with a known truth, through the real schedule and tally.
import { sample, seededChance } from "@tiltyard/engine";
import { matchesOf, Tally } from "@tiltyard/tournament";
import { AdaptiveSchedule } from "../packages/tournament/src/schedule/adaptive.ts";
import { schedule } from "../packages/tournament/src/schedule/formats.ts";
import { uniform } from "./simulated-rounds.ts";

/** `teams` and `agents` go by seat. The seat `forfeit` ranks last, and scores nothing. */
export function teamMatch(agents, teams, winner, { forfeit, reason = "timeout", ...rest } = {}) {
  const winners = teams.filter((team, seat) => team === winner && seat !== forfeit).length;
  const seats = agents.map((agent, seat) => {
    const team = teams[seat];
    const own = { agent, team, role: team === "mafia" ? "mafioso" : "villager", moves: 3 };
    if (seat === forfeit) return { ...own, score: 0, rank: agents.length, forfeit: reason };
    return { ...own, score: Number(team === winner), rank: team === winner ? 1 : winners + 1 };
  });
  return { id: "match", game: "game", scoring: "outcome", seed: "seed", moves: 9, seats, ...rest };
}

function scheduleOf({ elo, seats, rounds, precision, format = "round-robin" }, seed) {
  const [game, agents] = [{ game: "game", seats }, Object.keys(elo)];
  if (precision === undefined)
    return schedule(format, { games: [game], agents, rounds, maxTables: 100 });
  const games = [
    { ...game, agents, byScore: false, forecast: () => 1, precision: () => precision },
  ];
  return new AdaptiveSchedule({ games, tally: { adaptive: true }, seed });
}

/**
 * `elo` holds each agent's true rating, and `edge` the town's advantage. Each seed adds up to `luck`
 * to it. With `fresh`, each match has its own seed and roles, as with outside agents. The agent
 * `flaky` forfeits a third of its matches, and its team then loses.
 */
export function simulate(terms, trial) {
  const { elo, seats, mafia, edge = 0, luck = 0, fresh, flaky } = terms;
  const draw = uniform(`${JSON.stringify(terms)} ${trial}`);
  const plan = { id: "run", seed: String(trial) };
  const source = scheduleOf(terms, plan.seed);
  const cast = Array.from({ length: seats }, (_, seat) => (seat < mafia ? "mafia" : "town"));
  const tally = new Tally({ adaptive: terms.precision !== undefined });
  for (let round = source.next(); round; round = source.next()) {
    const matches = matchesOf(plan, round).map(({ id, agents, seed: shared, round }) => {
      const seed = fresh ? `${trial} ${id}` : shared;
      const teams = sample(seededChance(seed)("roles"), cast);
      const shares = teams.map((team) => (team === "town" ? 1 / (seats - mafia) : -1 / mafia));
      const lead = agents.reduce((sum, agent, seat) => sum + elo[agent] * shares[seat], edge);
      const odds = 10 ** ((lead + luck * (2 * uniform(seed)() - 1)) / 400);
      const forfeit = agents.includes(flaky) && draw() < 1 / 3 ? agents.indexOf(flaky) : undefined;
      const town = forfeit === undefined ? draw() < odds / (1 + odds) : teams[forfeit] !== "town";
      return teamMatch(agents, teams, town ? "town" : "mafia", { id, seed, round, forfeit });
    });
    for (const match of matches) tally.add(match);
    source.report({ round, matches });
  }
  return tally.standings();
}

/** How often an agent's interval holds its true rating: over all agents, and for the worst served. */
export function teamCoverage(terms, trials) {
  const truths = Object.values(terms.elo);
  const average = truths.reduce((sum, elo) => sum + elo) / truths.length;
  const held = new Map();
  for (let trial = 0; trial < trials; trial++) {
    for (const { agent, low, high } of simulate(terms, trial).standings) {
      const truth = 1500 + terms.elo[agent] - average;
      held.set(agent, (held.get(agent) ?? 0) + Number(low <= truth && truth <= high) / trials);
    }
  }
  const shares = [...held.values()];
  return {
    all: shares.reduce((sum, one) => sum + one) / shares.length,
    least: Math.min(...shares),
  };
}
