import { gateJunit, gateMarkdown } from "@tiltyard/tournament";
import { expect, test } from "vitest";
import { drive, duel, gateOn, outcomes, uniform } from "./simulated-rounds.ts";

/** A round in which the first agent gets these scores, and the seats have these marks. */
function roundOf(scores, { first, second, ...more } = {}) {
  return ({ agents, number }) =>
    scores.map((score, rotation) => {
      const match = duel(agents, score, { id: `m${number}-${rotation}`, ...more });
      const [one, other] = match.seats;
      return {
        ...match,
        seats: [
          { ...one, ...first },
          { ...other, ...second },
        ],
      };
    });
}

const even = roundOf([1, 0]);
const lost = roundOf([0, 0]);

test("a collapse in one game fails the gate, however much three others improve", () => {
  const report = drive(gateOn([{}, {}, {}, {}]), (round) =>
    (round.game === "game 3" ? lost : roundOf([1, 1]))(round),
  );
  expect(report.games.map(({ verdict }) => verdict)).toEqual([
    "pass",
    "pass",
    "regression",
    "pass",
  ]);
  expect(report).toMatchObject({
    verdict: "regression",
    reason: "game 3: The candidate is worse.",
  });
});

test("two rounds are inconclusive, with what a verdict would take", () => {
  const paid = roundOf([1, 0], { first: { usd: 0.5, calls: 1 } });
  const report = drive(gateOn([{}], { maxRounds: 2 }), paid);
  const { rounds, matches, cost_usd } = report.games[0].more;
  expect(report).toMatchObject({ verdict: "inconclusive", matches: 4 });
  expect([matches, cost_usd]).toEqual([2 * rounds, rounds]);
  expect(gateMarkdown(report)).toContain(`would take about ${rounds} more rounds`);
});

test("playing ahead changes no verdict, and starts no round that is not needed", () => {
  let [started, counted] = [0, 0];
  for (let trial = 0; trial < 60; trial++) {
    const play = (round) =>
      roundOf(
        outcomes({ win: [0.45, 0.05, 0.95][trial % 3] })(uniform(`${trial} ${round.number}`)),
      )(round);
    const gate = gateOn([{}]);
    const inPlay = [];
    do {
      for (let round = gate.next(); round; round = gate.next()) inPlay.push(round);
      started++;
    } while (!gate.report({ round: inPlay[0], matches: play(inPlay.shift()) }));
    const report = gate.conclude({ run: "run", cost_usd: 0 });
    expect(report).toEqual(drive(gateOn([{}]), play));
    started += inPlay.length;
    counted += report.games[0].rounds;
  }
  expect(started).toBe(counted);
});

test("luck is taken out of pay-offs, and the raw difference is shown beside", () => {
  const lucky = roundOf([3, 3], { scoring: "payoff", first: { luck: 8 }, second: { luck: -8 } });
  const [game] = drive(gateOn([{ scoring: "payoff" }]), lucky).games;
  expect(game).toMatchObject({ verdict: "regression", cap: 50, raw_difference: 3 });
  expect(game.difference.mean).toBe(-5);
});

test("the bounded test takes no correction, which could carry a score past its bounds", () => {
  const [game] = drive(gateOn([{}]), roundOf([1, 0], { first: { luck: 3 } })).games;
  expect(game).toMatchObject({ verdict: "pass", difference: { mean: 0 } });
});

test("a candidate that wrecks every deal is a regression, though its partner earns no more", () => {
  const report = drive(gateOn([{ scoring: "value" }]), (round) => {
    const earned = { score: round.agents.includes("new") ? 0 : 6 };
    return roundOf([0], { scoring: "value", first: earned, second: earned })(round);
  });
  expect(report.games[0]).toMatchObject({ verdict: "regression", difference: { mean: -6 } });
});

test("against opponents, the difference is the mean over all of them", () => {
  const report = drive(gateOn([{}], { opponents: ["weak", "strong"] }), (round) =>
    (round.agents.join() === "new,strong" ? lost : even)(round),
  );
  expect(report.games[0]).toMatchObject({ verdict: "regression", difference: { mean: -0.25 } });
});

test("forfeits count, and are the first matches to watch", () => {
  const crashed = roundOf([0, 0], { first: { forfeit: "crashed", moves: 0 }, moves: 50 });
  const report = drive(gateOn([{}]), (round) => (round.number === 4 ? crashed : lost)(round));
  expect(report.verdict).toBe("regression");
  expect(report.games[0].worst[0]).toMatchObject({ log: "run/m4-0", forfeit: "crashed" });
});

test.each([
  [[], "The baseline old"],
  [["rival"], "The opponent rival"],
])("with the opponents %j, beating an agent that never moved is an error", (opponents, who) => {
  const silent = roundOf([1, 1], { second: { forfeit: "crashed", moves: 0 } });
  const report = drive(gateOn([{}], { opponents }), silent);
  expect(report).toMatchObject({ verdict: "error", reason: expect.stringContaining(who) });
  expect(report.games[0].rounds).toBe(3);
});

test.each([
  [{ illegal: 0.1 }, { illegal: 0.2 }, "0.2 illegal attempts a move"],
  [{ usd: 0.01 }, { usd: 0.02 }, "0.02 dollars a move"],
  [{ seconds: 2 }, { seconds: 3 }, "3 seconds a move"],
])("the limit %j fails a candidate that plays well", (tight, met, reason) => {
  const costly = roundOf([1, 1], { first: { refused: 1, usd: 0.1, ms: 15_000 } });
  const report = drive(gateOn([{}], { limits: tight }), costly);
  expect(report).toMatchObject({ verdict: "regression", reason: expect.stringContaining(reason) });
  expect(drive(gateOn([{}], { limits: met }), costly).verdict).toBe("pass");
});

test.each([
  ["budget", "inconclusive"],
  ["interrupted", "inconclusive"],
  ["provider", "error"],
  ["host", "error"],
])("a stop for the cause %s is %s", (cause, verdict) => {
  const stopped = { cause, message: "Why." };
  const report = gateOn([{}]).conclude({ run: "run", cost_usd: 0, stopped });
  expect(report).toMatchObject({ verdict, reason: "Why.", matches: 0 });
});

test("JUnit has a case for each game, and keeps names as text", async () => {
  const terms = { candidate: '<new> & "\u0001\uffff]]>', maxRounds: 12 };
  const rounds = { "game 1": even, "game 2": roundOf([1, 0], { scoring: "payoff" }) };
  const junit = (inconclusive) =>
    gateJunit(
      drive(gateOn([{}, { scoring: "payoff" }], { ...terms, inconclusive }), (round) =>
        rounds[round.game](round),
      ),
    );
  expect(await junit()).toContain('tests="2" failures="0" errors="0" skipped="1"');
  expect(await junit("fail")).toContain('tests="2" failures="1" errors="0" skipped="0"');
  expect(await junit()).toContain('name="&lt;new> &amp; &quot;]]> v old"');
});

test("running out of rounds says which drop is ruled out, and claims no more than the interval", () => {
  const { reason, games } = drive(gateOn([{}], { maxRounds: 8 }), even);
  const drop = Number(/A drop of ([\d.]+) or more is ruled out/.exec(reason)[1]);
  expect(drop).toBeGreaterThan(0.15);
  expect(drop + games[0].difference.low).toBeGreaterThanOrEqual(-1e-4);
  expect(drop + games[0].difference.low).toBeLessThan(0.002);
  expect(drive(gateOn([{}], { maxRounds: 1 }), even).reason).toContain("No drop is ruled out");
});

test.each([
  ["crashed", "regression"],
  ["resigned", "pass"],
])("winning most matches, and having %s in the rest, is a %s", (forfeit, verdict) => {
  const [won, left] = [roundOf([1]), roundOf([0], { first: { forfeit } })];
  const report = drive(gateOn([{}]), (round) => [
    ...won(round),
    ...(round.number % 2 ? left : won)(round),
  ]);
  expect(report.verdict).toBe(verdict);
});

test.each([
  [[0, 0], "error"],
  [[1, 1], "pass"],
])("where the baseline loses everything, scores of %j give %s", (scores, verdict) => {
  const play = (round) => (round.agents[0] === "new" ? roundOf(scores) : lost)(round);
  for (const maxRounds of [20, 500]) {
    expect(drive(gateOn([{}], { opponents: ["best"], maxRounds }), play).verdict).toBe(verdict);
  }
});

test("a baseline that earns nothing with itself gives no pass", () => {
  const nothing = roundOf([0], { scoring: "value" });
  const report = drive(gateOn([{ scoring: "value", range: [0, 10] }]), nothing);
  expect(report).toMatchObject({ verdict: "error", reason: expect.stringContaining("no room") });
});

test.each([[[0, 0]], [[1, 1]]])(
  "two matches with the scores %j, repeated, prove nothing",
  (scores) => {
    const report = drive(gateOn([{}]), roundOf(scores, { play: "same" }));
    expect(report.verdict).toBe("inconclusive");
    expect(report.games[0]).toMatchObject({ rounds: 31, repeats: 30, more: null });
    expect(report.reason).toContain("1 distinct round.");
  },
);

test("a candidate that loses in one way and wins in many does not pass", () => {
  const report = drive(gateOn([{}]), (round) =>
    (round.number % 4
      ? roundOf([0, 0], { play: "trap" })
      : roundOf([1, 1], { play: `win ${round.number}` }))(round),
  );
  expect(report.verdict).toBe("inconclusive");
});

test("losses past the cap fail a candidate whose capped scores look fine", () => {
  const report = drive(gateOn([{ scoring: "payoff", cap: 10 }]), (round) =>
    roundOf(round.number % 4 === 1 ? [-900, -900] : [8, 8], { scoring: "payoff" })(round),
  );
  expect(report).toMatchObject({ verdict: "regression", reason: expect.stringContaining("cap") });
});

test("one loss far past the cap is not outweighed by the calm rounds after it", () => {
  const report = drive(gateOn([{ scoring: "payoff" }]), (round) =>
    roundOf(round.number === 3 ? [-2000, 0] : [3, 3], { scoring: "payoff" })(round),
  );
  expect(report.verdict).toBe("inconclusive");
  expect(report.games[0].difference.mean).toBeCloseTo(1, 1);
});

test("a pass waits until the worst loss that a game declares is ruled out", () => {
  const verdictOf = (range, score) =>
    drive(gateOn([{ scoring: "payoff", range }]), roundOf([score, score], { scoring: "payoff" }))
      .verdict;
  expect(verdictOf([-100, 100], 0)).toBe("pass");
  expect(verdictOf([-5000, 5000], 0)).toBe("inconclusive");
  expect(verdictOf([-5000, 5000], -5)).toBe("regression");
});

test("the worst matches are those played worst, and not those lost to luck", () => {
  const withLuck = (score, luck) =>
    roundOf([score], { scoring: "payoff", first: { luck }, second: { luck: -luck } });
  const report = drive(gateOn([{ scoring: "payoff" }], { maxRounds: 2 }), (round) =>
    (round.number === 1 ? withLuck(-4, -6) : withLuck(3, 5))(round),
  );
  expect(report.games[0].worst).toMatchObject([{ score: 3, corrected: -2 }]);
});
