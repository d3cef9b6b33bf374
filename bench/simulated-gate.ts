// Thousands of gates on real play: rounds are played once, and each gate draws from them at random.
import {
  type AnyGame,
  at,
  type Line,
  pick,
  type Random,
  resolveOptions,
  seatBot,
  seededChance,
  seededOpening,
  startMatch,
} from "@tiltyard/engine";
import { meanOf } from "@tiltyard/stats";
import { summarize } from "@tiltyard/store";
import {
  Gate,
  matchesOf,
  Pairing,
  type PlayedMatch,
  type ScheduledMatch,
  scoreLimitsOf,
} from "@tiltyard/tournament";

/** The matches of each lineup on one seed. */
type Played = PlayedMatch[][];

export interface Setting {
  game: AnyGame;
  /** The bot that is both candidate and baseline. */
  bot: string;
  /** Whether one of its moves in ten is made at random instead. */
  slips?: boolean;
  opponent?: string;
  /** The candidate forfeits at its first turn in one match of this many. */
  forfeitsOneIn?: number;
}

interface Pool {
  game: AnyGame;
  opponents: string[];
  pairing: Pairing;
  margins: ReturnType<typeof scoreLimitsOf>;
  rounds: Played[];
}

const SIDES = { candidate: "candidate", baseline: "baseline" };

/** Like a model, and unlike a bot in a run, an agent here does not repeat its dice on a seed. */
function play(
  { game, bot, slips, opponent, forfeitsOneIn }: Setting,
  match: ScheduledMatch,
): PlayedMatch {
  const options = resolveOptions(game, {});
  const agents = match.agents.map((name) => ({
    name,
    spec: name === opponent ? `bot:${name}` : "exec:unknown",
  }));
  const opening = seededOpening(game, options, agents.length, match.seed);
  const lines: Line[] = [];
  const terms = { ...match, options, agents, opening, talk: false, salt: "" };
  const referee = startMatch(game, terms, (added) => lines.push(...added));
  const dice = seededChance(match.id)("slips");
  const place = (match.round.number ?? 0) * match.agents.length + match.agents.indexOf("candidate");
  const forfeits = forfeitsOneIn !== undefined && place % forfeitsOneIn === 0;
  while (!referee.result) {
    const seat = at(referee.toMove, 0);
    if (forfeits && match.agents[seat] === "candidate") {
      referee.forfeit([seat], "crashed");
      continue;
    }
    const own = slips && dice.int(10) === 0 ? "random" : bot;
    const [name, seed] =
      match.agents[seat] === opponent ? [opponent ?? "", match.seed] : [own, match.id];
    referee.move(seat, seatBot(game, name, seed, seat)(referee.turn(seat), referee.seatView(seat)));
  }
  // A round that is drawn from the pool twice stands for two that went alike, not for a repeat.
  return { ...summarize(referee, lines), play: undefined, format: 1, file: "", at: 0, bytes: 0 };
}

export function playPool(setting: Setting, count: number): Pool {
  const { game, opponent } = setting;
  const opponents = opponent ? [opponent] : [];
  const pairing = new Pairing({ ...SIDES, opponents }, game.scoring, game.seats.min);
  const rounds = Array.from({ length: count }, (_, number) =>
    pairing.lineups.map((agents) =>
      matchesOf({ id: "pool", seed: "pool" }, { game: game.name, number, agents, sharers: 1 }).map(
        (match) => play(setting, match),
      ),
    ),
  );
  const margins = scoreLimitsOf(game, resolveOptions(game, {}), game.seats.min);
  return { game, opponents, pairing, margins, rounds };
}

/** The same pool, as `--cap` of this many margins would have it tested. */
export function capped(pool: Pool, margins: number): Pool {
  const cap = margins * pool.margins.margin;
  return { ...pool, margins: { ...pool.margins, cap, worstLoss: 0 } };
}

function withSeats(played: Played, change: (seat: PlayedMatch["seats"][number]) => object): Played {
  return played.map((matches) =>
    matches.map((match) => ({
      ...match,
      seats: match.seats.map((seat) => ({ ...seat, ...change(seat) })),
    })),
  );
}

/**
 * A pool of pay-offs in which the candidate is worse by exactly `drop`. One of wins and losses cannot
 * be shifted, and is made even by adding each round with the sides swapped.
 */
export function evened(pool: Pool, drop = 0): Pool {
  const { pairing, rounds } = pool;
  if (pool.game.scoring === "outcome") {
    const other = (agent: string) => (agent === "candidate" ? "baseline" : "candidate");
    const swapped = rounds.map((played) =>
      withSeats(played, ({ agent }) => (agent in SIDES ? { agent: other(agent) } : {})).reverse(),
    );
    return { ...pool, rounds: [...rounds, ...swapped] };
  }
  const excess = meanOf(rounds.map((played) => pairing.difference(played))) + drop;
  // Head to head, what the candidate gives up goes to the baseline.
  const shift = (agent: string) =>
    agent === "candidate" ? -excess : pairing.lineups.length === 1 ? excess : 0;
  return {
    ...pool,
    rounds: rounds.map((played) =>
      withSeats(played, ({ agent, score }) => ({ score: score + shift(agent) })),
    ),
  };
}

function drawGate({ game, opponents, margins, rounds }: Pool, random: Random) {
  const { name, scoring, seats } = game;
  const games = [{ game: name, scoring, seats: seats.min, ...margins, maxRounds: 500 }];
  const gate = new Gate({ ...SIDES, opponents, games, limits: {}, unmetered: [] });
  let played: Played = [];
  for (let round = gate.next(); round; round = gate.next()) {
    const lineup = round.agents[0] === "candidate" ? 0 : 1;
    if (lineup === 0) played = pick(random, rounds);
    if (gate.report({ round, matches: at(played, lineup) })) break;
  }
  return gate.conclude({ run: null, cost_usd: 0 });
}

/** The share of gates with each verdict, and their mean number of matches. */
export function drawGates(pool: Pool, trials: number) {
  const random = seededChance("gates")(pool.game.name);
  const reports = Array.from({ length: trials }, () => drawGate(pool, random));
  const share = (wanted: string) =>
    meanOf(reports.map(({ verdict }) => Number(verdict === wanted)));
  const matches = meanOf(reports.map((report) => report.matches));
  return { pass: share("pass"), regression: share("regression"), matches };
}

/** The one-sided 5% point of the normal distribution. */
const Z = 1.6449;

/**
 * The matches that a test of fixed size needs, on raw scores and a fresh seed for each match, to
 * be wrong 5% of the time about an unchanged agent and about one that is worse by the margin.
 */
export function fixedSize({ pairing, margins, rounds }: Pool): number {
  const deviations = pairing.lineups.map(([measured], lineup) => {
    const scores = rounds
      .flatMap((played) => at(played, lineup))
      .map(({ seats }) => seats.filter(({ agent }) => agent === measured))
      .map((seats) => meanOf(seats.map(({ score }) => score)));
    const mean = meanOf(scores);
    return Math.sqrt(meanOf(scores.map((score) => (score - mean) ** 2)));
  });
  const deviation = deviations.reduce((sum, one) => sum + one);
  return ((2 * Z * deviation) / margins.margin) ** 2;
}
