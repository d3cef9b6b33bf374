import { expect } from "vitest";
import { coverage, normal, outcomes, verdicts } from "./simulated-rounds.ts";

export const ODDS = [
  { win: 0.5 },
  { win: 0.5, alike: true },
  { win: 0.64 },
  { win: 0.75 },
  { win: 0.75, alike: true },
  { win: 0.1, draws: 0.8 },
  { win: 0.15, draws: 0.8 },
  { win: 0.1, draws: 0.9, alike: true },
  { win: 0.2, draws: 0.8, alike: true },
  { win: 0.025, draws: 0.95 },
  { win: 0.05, draws: 0.95 },
  { win: 0.025, draws: 0.95, alike: true },
  { win: 0.9 },
  { win: 0.97 },
  { win: 0.97, alike: true },
];

const payoffs = (scores) => ({ scoring: "payoff", scores });
const twice = (score) => (draw) => [score(draw), score(draw)];

/** Each makes a game in which the candidate is worse by `drop` margins. */
export const GAMES = {
  "wins and losses": (drop) => ({ scores: outcomes({ win: 0.5 - 0.15 * drop }) }),
  "rounds that the seed settles": (drop) => ({
    scores: outcomes({ win: 0.5 - 0.15 * drop, alike: true }),
  }),
  "mostly draws": (drop) => ({
    scores: outcomes({ win: 0.02, draws: 0.96 - 0.3 * drop }),
  }),
  "deterministic agents that differ on a few seeds": (drop) => ({
    scores: (draw) => (draw() < 0.3 * drop ? [0, 0] : [1, 0]),
  }),
  "even pay-offs": (drop) => payoffs(twice((draw) => 6 * normal(draw) - drop)),
  "small pots and rare all-ins": (drop) =>
    payoffs(twice((draw) => (draw() < 0.04 ? (draw() < 0.5 ? 40 : -40) : 2 * normal(draw)) - drop)),
  "small gains that pay for rare disasters": (drop) =>
    payoffs(twice((draw) => normal(draw) + 1 - drop - (draw() < 0.05 ? 20 : 0))),
  "small losses that pay for rare windfalls": (drop) =>
    payoffs(twice((draw) => normal(draw) - 1 - drop + (draw() < 0.05 ? 20 : 0))),
  "deterministic agents, one of which rarely loses its stack": (drop) =>
    payoffs((draw) => {
      const cards = normal(draw);
      return [cards, -cards - (draw() < 0.1 * drop ? 20 : 0)];
    }),
};

/** A mean of zero, and a long tail of losses: `scale` times a lognormal of this `sigma`. */
const longTail = (sigma, scale) => (drop) =>
  payoffs(
    twice((draw) => scale * (Math.exp(sigma ** 2 / 2) - Math.exp(sigma * normal(draw))) - drop),
  );

/** Calm play, in which all of the drop comes from rare losses of this many margins. */
const rareLoss = (size) => (drop) =>
  payoffs(twice((draw) => normal(draw) - (draw() < drop / size ? size : 0)));

/** Games in which a test that trusts the swings seen so far passes a worse agent. */
export const TAILS = {
  "rare losses of 20 margins": rareLoss(20),
  "rare losses of 40 margins": rareLoss(40),
  "rare losses of 100 margins": rareLoss(100),
  "rare wins of 100 margins": (drop) =>
    payoffs(twice((draw) => normal(draw) - 1 - drop + (draw() < 0.01 ? 100 : 0))),
  "a long tail of losses": longTail(1, 3),
  // One round in a hundred is past the cap, and much of the mean with it.
  "a tail of losses that passes the cap": longTail(1.5, 3),
  "a tail of gains that passes the cap": longTail(1.5, -3),
  "rare losses of 400 margins, within a declared range": (drop) => ({
    ...rareLoss(400)(drop),
    range: [-410, 410],
  }),
};

/** The two bounds on wrong verdicts, which hold even where a verdict is slow to come. */
export function expectSoundness(gamesAt, { trials, slack, ...terms }) {
  const [unchanged, worse] = [0, 1].map((drop) => verdicts(gamesAt(drop), trials, terms));
  expect(unchanged.regression).toBeLessThanOrEqual(0.05 + slack);
  expect(worse.pass).toBeLessThanOrEqual(0.05 + slack);
  return unchanged;
}

/** `slack` allows for the noise of few trials. */
export function expectCoverage(odds, { trials, slack }) {
  const [few, many] = [20, 200].map((rounds) => coverage(odds, rounds, 2 * trials));
  expect(few).toBeGreaterThanOrEqual(0.93 - slack);
  expect(many).toBeGreaterThanOrEqual(0.93 - slack);
  // A score of 76% is a gap of 200 Elo.
  if (odds.win + (odds.draws ?? 0) / 2 < 0.76) expect(many).toBeLessThanOrEqual(0.97 + slack);
}

/** With few rounds only the two bounds on wrong verdicts can hold. */
export function expectRates(gamesAt, { trials, slack, ...terms }) {
  const unchanged = expectSoundness(gamesAt, { trials, slack, ...terms });
  if (terms.maxRounds) return;
  expect(unchanged.pass).toBeGreaterThanOrEqual(0.8 - slack);
  expect(verdicts(gamesAt(2), trials, terms).regression).toBeGreaterThanOrEqual(0.9 - slack);
}
