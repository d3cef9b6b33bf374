// Made-up results with a known truth, for the error rates of the standings and the gate.
import { seededChance } from "@tiltyard/engine";
import { rate } from "@tiltyard/stats";
import { Gate, scoreLimitsOf } from "@tiltyard/tournament";

/** Seeded numbers from 0 up to 1. */
export function uniform(name) {
  const random = seededChance("simulation")(name);
  return () => random.int(2 ** 32) / 2 ** 32;
}

export function normal(draw) {
  return Math.sqrt(-2 * Math.log(1 - draw())) * Math.cos(2 * Math.PI * draw());
}

/** The scores of a round's two matches. With `alike`, the seed settles both. */
export function outcomes({ win, draws = 0, alike = false }) {
  return (draw) => {
    const score = (roll) => (roll < win ? 1 : roll < win + draws ? 0.5 : 0);
    const first = score(draw());
    return [first, alike ? first : score(draw())];
  };
}

/** How often the interval of a rating holds the truth. */
export function coverage(odds, rounds, trials) {
  const draw = uniform(JSON.stringify([odds, rounds]));
  const mean = odds.win + (odds.draws ?? 0) / 2;
  const truth = 1500 + 200 * Math.log10(mean / (1 - mean));
  let held = 0;
  for (let trial = 0; trial < trials; trial++) {
    const samples = Array.from({ length: rounds }, () => {
      const [first, second] = outcomes(odds)(draw);
      return [{ one: 0, other: 1, score: (first + second) / 2, weight: 1 }];
    });
    const [{ low, high }] = rate(2, samples).players();
    if (low <= truth && truth <= high) held++;
  }
  return held / trials;
}

/** A summary of a match between two agents, from the first one's score. */
export function duel([first, second], score, { scoring = "outcome", ...rest } = {}) {
  const other = scoring === "outcome" ? 1 - score : -score;
  const seats = [
    { agent: first, score, rank: score < other ? 2 : 1, moves: 5 },
    { agent: second, score: other, rank: other < score ? 2 : 1, moves: 5 },
  ];
  return { id: "match", game: "game", scoring, seed: "seed", moves: 10, seats, ...rest };
}

/** A gate on `games`, each of them `{ scoring }` and any terms that differ from the usual. */
export function gateOn(games, { maxRounds = 500, ...terms } = {}) {
  return new Gate({
    candidate: "new",
    baseline: "old",
    opponents: [],
    limits: {},
    unmetered: [],
    games: games.map(({ scoring = "outcome", ...game }, index) => {
      const scale = scoreLimitsOf({ scoring, margin: () => 1, range: () => game.range }, {}, 2);
      const usual = { game: `game ${index + 1}`, seats: 2, ...scale };
      return { ...usual, scoring, maxRounds, ...game };
    }),
    ...terms,
  });
}

/** Plays a gate out. `play` gives the matches of a round. */
export function drive(gate, play) {
  for (let round = gate.next(); round; round = gate.next()) {
    if (gate.report({ round, matches: play(round) })) break;
  }
  return gate.conclude({ run: "run", cost_usd: 0 });
}

/** The share of gates with each verdict. A game's `scores` draws the first agent's for a round. */
export function verdicts(games, trials, terms) {
  const draw = uniform("gates");
  const counts = { pass: 0, regression: 0, not_better: 0, inconclusive: 0, error: 0 };
  for (let trial = 0; trial < trials; trial++) {
    const { verdict } = drive(gateOn(games, terms), ({ game, agents }) => {
      const { scores, scoring } = games[Number(game.slice(5)) - 1];
      const drawn = agents[0] === "old" ? outcomes({ win: 0.5 })(draw) : scores(draw);
      return drawn.map((score) => duel(agents, score, { scoring }));
    });
    counts[verdict]++;
  }
  return Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, count / trials]));
}
