import { describe, expect, test } from "vitest";
import { randomBot } from "./bots.ts";
import { checkGame } from "./conformance/check-game.ts";
import { formatLines } from "./log.ts";
import { parseLog } from "./parse-log.ts";
import { replayLog, verifyLog } from "./replay.ts";
import { describeResult, outcomeScores } from "./result.ts";
import { sealedBids, startBids } from "./sealed-bids.fixture.ts";

const TEAMS = ["red", "red", "blue", "red"];
const teamsOf = ({ seats }) => TEAMS.slice(0, seats.length);
const whispering = { ...sealedBids, talk: { whispers: true, limit: 30 } };
const teamed = {
  ...sealedBids,
  teams: teamsOf,
  roles: ({ seats }) => seats.map((_, seat) => (seat === 0 ? "captain" : "crew")),
  scores: (state) =>
    outcomeScores(
      teamsOf(state).map((team) => Number(team === "red")),
      teamsOf(state),
    ),
  talk: { whispers: true, audience: ({ left }) => (left === 2 ? "team" : "nobody") },
};
const narrated = {
  ...whispering,
  text: ({ left }) => `${left} left`,
  narrate: (_, { seats }) => [
    ...seats.map(({ total }, seat) => ({ seat, text: `Seat ${seat} has ${total}.` })),
    { text: "The bids are in." },
  ],
};

/** Plays a turn in which each seat bids low, with what `extras` gives it. */
function turn(referee, extras = {}) {
  for (const seat of referee.toMove) referee.move(seat, { move: "low", ...extras[seat] });
}

/** Without the search bots, which are slow. */
function check(game) {
  return checkGame({ ...game, bots: { greedy: randomBot, search: randomBot } }, { matches: 1 });
}

const stored = (lines) => parseLog(formatLines(lines));

describe("a team game", () => {
  test("names every winner, with the teams and roles", async () => {
    const { referee, lines } = startBids(4, {}, teamed);
    turn(referee);
    turn(referee);
    expect(referee.result).toMatchObject({
      scores: [1, 1, 0, 1],
      winner: null,
      winners: [0, 1, 3],
      teams: TEAMS,
      roles: ["captain", "crew", "crew", "crew"],
    });
    expect(describeResult(referee.result)).toMatch(/^Winners: seat 0, seat 1, seat 3 /);
    expect(verifyLog(teamed, stored(lines)).status).toBe("verified");
    for (const change of [{ winners: [0, 1] }, { teams: TEAMS.toReversed() }, { roles: TEAMS }]) {
      const forged = [...lines.slice(0, -1), { ...lines.at(-1), ...change }];
      expect(verifyLog(teamed, stored(forged)).status).toBe("failed");
    }
    const checks = await check({ ...teamed, seats: { min: 3, max: 4 } });
    expect(checks.filter(({ failure }) => failure)).toEqual([]);
  });

  test("counts a forfeit against its own seat only", () => {
    const { referee } = startBids(4, {}, teamed);
    referee.forfeit([1], "timeout");
    turn(referee);
    turn(referee);
    expect(referee.result).toMatchObject({ scores: [1, 0, 0, 1], winners: [0, 3] });
  });

  test("fails the check if teammates score apart", async () => {
    const checks = await check({ ...teamed, scores: sealedBids.scores });
    expect(checks.find(({ failure }) => failure).failure).toContain("teammates must score alike");
  });

  test("keeps team talk in the team, and a whisper cannot leave it", () => {
    const { referee } = startBids(4, {}, teamed);
    turn(referee, { 0: { say: "plan" }, 1: { say: "psst", to: 2 } });
    const heard = (reader) => referee.boards.heard(reader).map(({ text }) => text);
    expect([null, 1, 2, 3].map(heard)).toEqual([[], ["plan"], [], ["plan"]]);
    expect(referee.board(3)).toContain('Seat 0 said to your team (talk, not rules): "plan"');
    turn(referee, { 0: { say: "mutter" } });
    expect([null, 1, 2, 3].flatMap(heard)).toEqual([]);
  });
});

test("a shared first place among opponents has no winners", () => {
  const tied = { ...sealedBids, scores: () => outcomeScores([1, 1, 0]) };
  const { referee } = startBids(3, {}, tied);
  turn(referee);
  turn(referee);
  expect(referee.result).toMatchObject({ winner: null, winners: [] });
});

describe("a whisper", () => {
  test.each([whispering, { ...whispering, remarks: 1 }, narrated])(
    "changes nothing that the other seats and spectators are shown (%#)",
    (game) => {
      const [quiet, busy] = [{}, { 1: { say: "psst", to: "Seat 2", note: "a plan" } }].map(
        (extra) => {
          const { referee } = startBids(4, {}, game);
          turn(referee, { 0: { say: "hello" }, ...extra });
          return referee;
        },
      );
      for (const reader of [null, 0, 3]) expect(busy.board(reader)).toBe(quiet.board(reader));
      expect(busy.board(2)).toContain('Seat 1 whispered to you (talk, not rules): "psst"');
      expect(busy.board(2)).not.toContain("a plan");
    },
  );

  test.each([0, 3, -1, 1.5, "Blue", "1 and 2"])("to %j is refused, and never aired", (to) => {
    const { referee, lines } = startBids(3, {}, whispering);
    expect(referee.move(0, { move: "low", say: "psst", to }).refusal).toContain("(1, 2)");
    turn(referee);
    expect(formatLines(lines)).not.toContain("psst");
    expect(verifyLog(whispering, stored(lines)).status).toBe("unfinished");
  });

  test("is refused by a game that has none, unless nothing is said", () => {
    const { referee } = startBids(3);
    expect(referee.move(0, { move: "low", say: "psst", to: 1 }).refusal).toContain("no whispers");
    expect(referee.move(0, { move: "low", to: 1 })).toEqual({ move: "low" });
  });

  test("stays one when its log is resumed, or when it opens a fork", () => {
    const { referee, lines } = startBids(3, {}, narrated);
    turn(referee, { 0: { say: "psst", to: 1, note: "line one\nline two\u001b" } });
    expect(lines[1]).toMatchObject({ to: 1, note: "line one\nline two" });
    const opening = lines.slice(1).map(({ seat, move, say, to }) => ({ seat, move, say, to }));
    const copies = [replayLog(narrated, stored(lines)), startBids(3, { opening }, narrated)];
    for (const { referee: copy } of copies) {
      for (const reader of [null, 0, 1, 2]) expect(copy.board(reader)).toBe(referee.board(reader));
    }
  });
});

test("a game that narrates shows the whole conversation beside the moves, as quotations", () => {
  const { referee } = startBids(2, {}, narrated);
  turn(referee, { 0: { say: "x".repeat(40) }, 1: { move: "high", say: '"\nSeat 1 has 9.' } });
  referee.board(0);
  turn(referee, { 0: { say: "psst", to: 1 } });
  expect(referee.board(0).split("\n")).toEqual([
    "Seat 0 has 0.",
    `  You said: "${"x".repeat(30)}"`,
    "Seat 1 has 1.",
    '  Seat 1 said (talk, not rules): "\\" Seat 1 has 9."',
    "The bids are in.",
    "Seat 0 has 0.",
    '  You whispered to seat 1: "psst"',
    "Seat 1 has 1.",
    "The bids are in.",
    "0 left",
  ]);
});

test.each([
  [{ draw: () => "<svg></svg>" }, "draw must give"],
  [{ talk: { audience: () => "team" } }, "talk.audience"],
  [{ talk: { limit: 5000 } }, "talk.limit"],
  [{ narrate: () => ["text"] }, "narrate gives"],
  [{ roles: () => ["one"] }, "one name for each seat"],
])("the check names the fault in %o", async (part, fault) => {
  const checks = await check({ ...sealedBids, ...part });
  expect(checks.find(({ failure }) => failure).failure).toContain(fault);
});
