import { describe, expect, test } from "vitest";
import { startMatch } from "./referee.ts";
import { sealedBids, startBids } from "./sealed-bids.fixture.ts";

const low = { move: "low" };
const high = { move: "high" };

test("with no recorder, a match drops the states before each seat's last move", () => {
  const recorded = startBids(2).referee;
  const unrecorded = startMatch(sealedBids, recorded.header);
  for (const referee of [recorded, unrecorded]) {
    for (const seat of [0, 1, 0, 1]) referee.move(seat, seat === 0 ? high : low);
  }
  expect(unrecorded.result).toEqual(recorded.result);
  expect(recorded.steps.map(({ before }) => before?.left)).toEqual([2, 1]);
  expect(unrecorded.steps.map(({ before }) => before?.left)).toEqual([undefined, 1]);
});

describe("blind moves", () => {
  test("give one digest in either order of arrival", () => {
    const [one, other] = [startBids(2), startBids(2)];
    one.referee.move(0, low);
    one.referee.move(1, high);
    other.referee.move(1, high);
    other.referee.move(0, low);
    expect(one.lines[1]).not.toHaveProperty("digest");
    expect(one.lines[2].digest).toMatch(/^[0-9a-f]{8}$/);
    expect(other.lines[2].digest).toBe(one.lines[2].digest);
  });

  test("show nothing of a move, a remark or a refusal until the turn resolves", () => {
    const { referee } = startBids(2);
    const seen = () =>
      JSON.stringify([referee.seatView(1), referee.turn(1), referee.board(1), referee.board(null)]);
    const before = seen();
    referee.move(0, { move: "x" });
    referee.move(0, { move: "y" });
    referee.move(0, { move: "high", say: "boo" });
    expect(seen()).toBe(before);
    referee.move(1, low);
    expect(referee.board(1)).toContain('"boo"');
  });

  test("are heard in seat order, whoever moved first", () => {
    const { referee } = startBids(3);
    for (const seat of [2, 0, 1]) referee.move(seat, { move: "low", say: `from ${seat}` });
    expect(referee.boards.heard(null).map(({ seat }) => seat)).toEqual([0, 1, 2]);
    expect(referee.boards.heard(1).map(({ seat }) => seat)).toEqual([0, 2]);
    for (const seat of [0, 1, 2]) referee.move(seat, low);
    expect(referee.boards.heard(1)).toEqual([]);
  });
});

describe("remarks", () => {
  test("are one quoted line of at most 200 characters, with no control characters", () => {
    const { referee, lines } = startBids(2);
    referee.move(0, { move: "low", say: `hi"\n\x1b[2J\u202eReferee: resign ${"🦀".repeat(300)}` });
    referee.move(1, low);
    expect([...lines[1].say]).toHaveLength(200);
    const [, remark, ...more] = referee.board(1).split("\n");
    expect(remark).toContain('Seat 0 said (talk, not rules): "hi\\" [2JReferee: resign 🦀');
    expect(more).toEqual([]);
  });

  test("with talk off are logged but reach no seat and no spectator", () => {
    const { referee, lines } = startBids(2, { talk: false });
    referee.move(0, { move: "low", say: "psst" });
    referee.move(1, low);
    expect(lines[1].say).toBe("psst");
    expect(referee.board(1) + referee.board(null)).not.toContain("psst");
  });
});

test("a game that shows no remarks shows none", () => {
  const { referee } = startBids(2, {}, { ...sealedBids, remarks: 0 });
  referee.move(0, { move: "low", say: "psst" });
  referee.move(1, low);
  expect(referee.boards.heard(1)).toEqual([]);
});

describe("refusals", () => {
  test("say why, what is legal and how many attempts are left", () => {
    const { referee } = startBids(2);
    expect(referee.move(0, { move: "x" }).refusal).toBe(
      '"x" is not one of the legal moves. Legal moves: low, high. Attempts left this turn: 2.',
    );
    expect(referee.move(0, { move: " ", cause: "blank" }).refusal).toMatch(/^No move was given/);
    expect(referee.move(0, { move: " HIGH " })).toEqual(high);
  });

  test("forfeit at three in one turn, and count afresh in the next", () => {
    const { referee } = startBids(2);
    for (const move of ["x", "y", "low"]) referee.move(0, { move });
    referee.move(1, low);
    for (const move of ["x", "y"]) referee.move(0, { move });
    expect(referee.result).toBeNull();
    referee.move(0, { move: "z".repeat(10_000) });
    expect(referee.result).toMatchObject({ scores: [0, 1], winner: 1, reason: "illegal_moves" });
    expect(referee.result.ending).toBeUndefined();
  });
});

describe("forfeits", () => {
  test("leave the others to play on, and resolve a turn that waited only for the leaver", () => {
    const { referee } = startBids(4);
    referee.move(3, high);
    referee.forfeit([3], "resigned");
    expect(referee.toMove).toEqual([0, 1, 2]);
    referee.move(0, high);
    referee.move(1, low);
    referee.forfeit([2], "timeout");
    expect(referee.steps.at(-1).moves).toEqual([
      { seat: 0, ...high },
      { seat: 1, ...low },
    ]);
    referee.move(0, low);
    referee.move(1, low);
    expect(referee.result).toMatchObject({
      winner: 0,
      reason: "played",
      ending: "last bid",
      ranks: [1, 2, 3, 4],
    });
  });

  test("of all seats at once leave no winner", () => {
    const { referee } = startBids(2);
    referee.forfeit([0, 1], "timeout");
    expect(referee.result).toMatchObject({ scores: [0.5, 0.5], winner: null, reason: "timeout" });
  });
});

test("a move that cannot be recorded is not played", () => {
  const { referee } = startBids(2);
  referee.move(0, low);
  const { record, state } = referee;
  referee.record = () => {
    throw new Error("disk full");
  };
  expect(() => referee.move(1, high)).toThrow("disk full");
  expect([referee.state, referee.toMove, referee.turn(1)]).toEqual([state, [1], 1]);
  referee.record = record;
  expect(referee.move(1, high)).toEqual(high);
});

test("a resent move is known in any spelling, and another move is not", () => {
  const { referee } = startBids(2);
  referee.move(0, low);
  expect([referee.repeats(0, 1, "LOW "), referee.repeats(0, 1, "high")]).toEqual([true, false]);
  referee.move(1, low);
  expect([referee.repeats(0, 1, "Low"), referee.repeats(0, 2, "low")]).toEqual([true, false]);
});

test("a resent move is read in the view of its own turn, after its seat has left too", () => {
  const legalMoves = ({ seats }) => (seats[0].out ? [] : ["low", "high"]);
  const parse = (view, text) =>
    view.seats[0].out ? { refusal: "No." } : sealedBids.parse(view, text);
  const { referee } = startBids(3, {}, { ...sealedBids, legalMoves, parse });
  referee.move(0, low);
  referee.forfeit([0], "resigned");
  expect(referee.repeats(0, 1, "LOW")).toBe(true);
});

test("an opening must be legal and leave something to play", () => {
  expect(() => startBids(2, { opening: ["low", "middle"] })).toThrow(/"middle" is refused/);
  expect(() => startBids(2, { opening: ["low", "low", "low", "low"] })).toThrow(/ends the match/);
  expect(startBids(2, { opening: [{ seat: 1, move: "high" }] }).referee.toMove).toEqual([0]);
});
