// The gate's promises, over every scoring, pairing and way of stopping.
import { expect, test } from "vitest";
import { drive, duel, gateOn, normal, uniform } from "./simulated-rounds.ts";

const SCORINGS = {
  outcome: { range: [0, 1], score: (draw, drop) => Number(draw() < 0.5 - 0.15 * drop) },
  payoff: { range: [-10, 10], score: (draw, drop) => 16 * draw() - 8 - drop },
  value: { range: [0, 10], score: (draw, drop) => 10 * Number(draw() < 0.6 - 0.1 * drop) },
};

const SET_UPS = Object.keys(SCORINGS).flatMap((scoring) => [
  [scoring, []],
  [scoring, ["rival"]],
]);

/** Each says after how many lineups the run is cut short, and why. */
const STOPS = [
  () => ({}),
  (draw) => ({ maxRounds: 3 + Math.floor(40 * draw()) }),
  ...["budget", "interrupted", "provider"].map((cause) => (draw) => ({
    after: 6 + Math.floor(80 * draw()),
    stopped: { cause, message: "Stopped." },
  })),
];

/** `agents` gives each one's `drop` in margins, and the share of its matches in which it `crashes`. */
function gates(scoring, opponents, agents, trials) {
  const draw = uniform(JSON.stringify([scoring, opponents, agents]));
  const { range, score } = SCORINGS[scoring];
  function match(names, rotation) {
    const { drop = 0 } = agents[names[0]] ?? {};
    const order = rotation === 0 ? [0, 1] : [1, 0];
    const crashed = order.find((seat) => draw() < (agents[names[seat]]?.crashes ?? 0));
    const own = crashed === undefined ? score(draw, drop) : range[crashed];
    const played = duel(names, own, { scoring });
    const [first, second] = played.seats;
    if (scoring === "value") second.score = crashed === undefined ? score(draw, 0) : 10 - own;
    if (crashed !== undefined) [first, second][crashed].forfeit = "crashed";
    return played;
  }
  return Array.from({ length: trials }, (_, trial) => {
    const { maxRounds, after = Infinity, stopped } = STOPS[trial % STOPS.length](draw);
    const gate = gateOn([{ scoring, range }], { opponents, maxRounds });
    for (let count = 0, round = gate.next(); round && count < after; round = gate.next(), count++) {
      const matches = [0, 1].map((rotation) => match(round.agents, rotation));
      if (gate.report({ round, matches })) break;
    }
    return gate.conclude({ run: "run", cost_usd: 0, stopped });
  });
}

const share = (reports, wanted) =>
  reports.filter(({ verdict }) => verdict === wanted).length / reports.length;

test.each(SET_UPS)("%s against %j: identical agents seldom fail", (scoring, opponents) => {
  for (const crashes of [0, 0.1]) {
    const reports = gates(scoring, opponents, { new: { crashes }, old: { crashes } }, 100);
    expect(share(reports, "regression")).toBeLessThanOrEqual(0.05);
    expect(share(reports, "pass")).toBeGreaterThan(0.15);
  }
});

test.each(SET_UPS)("%s against %j: a drop of the margin is seldom missed", (scoring, opponents) => {
  const reports = gates(scoring, opponents, { new: { drop: 1 } }, 200);
  const wrong = reports.filter(
    ({ verdict, games: [{ difference, margin }] }) =>
      verdict === "pass" || difference.low > -margin,
  );
  expect(wrong.length / reports.length).toBeLessThanOrEqual(0.05);
});

test.each(SET_UPS)("%s against %j: a broken agent never passes", (scoring, opponents) => {
  for (const old of [{}, { drop: 3 }, { crashes: 1 }]) {
    const reports = gates(scoring, opponents, { new: { crashes: 1 }, old }, 15);
    expect(share(reports, "pass") + share(reports, "inconclusive")).toBe(0);
  }
});

test("calm play with a forfeit of 100 margins in one match of 74 seldom passes", () => {
  const draw = uniform("rare forfeits");
  const match = (agents) => {
    const crashed = draw() < 1 / 74;
    const played = duel(agents, crashed ? -100 : normal(draw), { scoring: "payoff" });
    if (crashed) played.seats[0].forfeit = "crashed";
    return played;
  };
  const reports = Array.from({ length: 100 }, () =>
    drive(gateOn([{ scoring: "payoff" }]), ({ agents }) => [match(agents), match(agents)]),
  );
  expect(share(reports, "pass")).toBeLessThanOrEqual(0.05);
});
