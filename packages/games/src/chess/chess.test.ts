import { InputError, pick, resolveOptions, seededChance, seededOpening } from "@tiltyard/engine";
import { Chess } from "chess.js";
import { describe, expect, test } from "vitest";
import { botMatch, duel, newMatch, played } from "../../../../test/table.ts";
import { chess } from "./index.ts";

const KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const PROMOTION = "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1";
const TWO_KNIGHTS = "4k3/8/8/8/8/8/4P3/1N2KN2 w - - 0 1";
const BISHOP_AND_PAWN = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1";
const BISHOP_ONLY = "4k3/8/8/8/8/2n5/P2B4/4K3 w - - 0 1";
const PAWN_ONLY = "4k3/8/8/8/8/2n5/1P6/4K3 w - - 0 1";
const PASSED = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2";
const START = resolveOptions(chess).fen;

const after = (moves, options) => played(chess, moves.split(" ").filter(Boolean), { options });
const read = (fen, text) => newMatch(chess, { options: { fen } }).move(0, { move: text });

test("random play agrees with the public side of chess.js, to the end", () => {
  const random = seededChance("peer")("moves");
  const referee = newMatch(chess, { options: { fen: KIWIPETE, plies: 2000 } });
  const peer = new Chess(KIWIPETE);
  while (!referee.result) {
    const [seat] = referee.toMove;
    expect([referee.seatView(seat).legal, peer.isGameOver()]).toEqual([peer.moves(), false]);
    const { san, lan } = peer.move(pick(random, referee.seatView(seat).legal));
    expect(referee.move(seat, { move: lan })).toEqual({ move: san });
    expect(referee.state.fen).toBe(peer.fen());
  }
  expect(peer.isGameOver()).toBe(true);
});

test.each([
  ["by file, rank and both", "8/7k/8/Q7/8/8/8/Q3Q1K1 w - - 0 1"],
  ["apart from a pinned twin", "4r2k/8/8/8/8/8/4N3/1N2K3 w - - 0 1"],
  ["when castling checks", "3k4/8/8/8/8/8/8/R3K2R w KQ - 0 1"],
  ["when a promotion mates", "3r3k/4P1pp/8/8/8/8/8/K7 w - - 0 1"],
  ["en passant", PASSED],
])("moves are named as chess.js names them: %s", (_, fen) => {
  expect(newMatch(chess, { options: { fen } }).seatView(0).legal).toEqual(new Chess(fen).moves());
});

describe("the parser", () => {
  test.each([
    [START, "g1f3", "Nf3"],
    [START, "G1F3", "Nf3"],
    [START, "nf3", "Nf3"],
    [START, "Ng1-f3", "Nf3"],
    [START, "1. e4!", "e4"],
    [START, "B4", "b4"],
    [START, "b2b4", "b4"],
    [START, "B2B4", "b4"],
    [START, "Pe4", "e4"],
    [KIWIPETE, "0-0", "O-O"],
    [KIWIPETE, "o-o-o", "O-O-O"],
    [KIWIPETE, "e1g1", "O-O"],
    [KIWIPETE, "Nf7", "Nxf7"],
    [KIWIPETE, "de6", "dxe6"],
    [KIWIPETE, "bg5", "Bg5"],
    [KIWIPETE, "bb5", "Bb5"],
    [KIWIPETE, "bc4", "Bc4"],
    [PROMOTION, "e8Q", "e8=Q+"],
    [PROMOTION, "e8=Q", "e8=Q+"],
    [PROMOTION, "e7e8n", "e8=N"],
    [PROMOTION, "exd8=r#", "exd8=R+"],
    [PASSED, "exd6 e.p.", "exd6"],
    [TWO_KNIGHTS, "Nb1d2", "Nbd2"],
    [BISHOP_AND_PAWN, "bc3", "bxc3"],
    [BISHOP_AND_PAWN, "Bc3", "Bxc3"],
  ])("in %s reads %s as %s", (fen, text, move) => {
    expect(read(fen, text)).toEqual({ move });
  });

  test.each([
    [TWO_KNIGHTS, "Nd2", "Nbd2 or Nfd2"],
    [PROMOTION, "e7e8", "e8=N or e8=B or e8=R+ or e8=Q+"],
    [BISHOP_AND_PAWN, "BXC3", "bxc3 or Bxc3"],
  ])("in %s refuses %s with the candidates", (fen, text, candidates) => {
    expect(read(fen, text).refusal).toContain(`${text} is ambiguous: ${candidates}?`);
  });

  test.each([
    [START, "e5"],
    [START, "f3f4"],
    [START, "Nxf3"],
    [START, "Bg1f3"],
    [START, "e4Q"],
    [START, "O-O"],
    [KIWIPETE, "e6"],
    [KIWIPETE, "Kg1"],
    [BISHOP_ONLY, "bxc3"],
    [BISHOP_ONLY, "bc3"],
    [PAWN_ONLY, "Bxc3"],
  ])("in %s does not turn %s into another move", (fen, text) => {
    expect(read(fen, text).refusal).toContain(`${text} is not legal here.`);
  });

  test("says how to castle to a player that names only the king's square", () => {
    expect(read(KIWIPETE, "Kc1").refusal).toContain("not legal here. To castle, write O-O-O.");
    expect(read(START, "Kg1").refusal).not.toContain("castle");
  });

  test.each(["--", "0000", "e4 Nf6", "e4 or d4", "not e4", "I play e4", "e9"])(
    "finds no move in %j",
    (text) => expect(read(START, text).refusal).toContain("Give one move"),
  );
});

describe("endings", () => {
  const SHUFFLE = "Nf3 Nf6 Ng1 Ng8";

  test.each([
    ["checkmate", "f3 e5 g4 Qh4", {}, [0, 1]],
    ["stalemate", "Qb6", { fen: "k7/8/8/1Q6/8/8/8/K7 w - - 0 1" }, [0.5, 0.5]],
    ["insufficient material", "Bxc3", { fen: BISHOP_ONLY.replace("P2B", "3B") }, [0.5, 0.5]],
    ["threefold repetition", `${SHUFFLE} ${SHUFFLE}`, {}, [0.5, 0.5]],
    ["fifty-move rule", "Rh2", { fen: "k7/8/1K6/8/8/8/8/7R w - - 99 80" }, [0.5, 0.5]],
    ["checkmate", "Rh8", { fen: "k7/8/1K6/8/8/8/8/7R w - - 99 80", plies: 1 }, [1, 0]],
    ["move cap", "e4 e5 Nf3", { plies: 3 }, [0.5, 0.5]],
  ])("%s after %s", (ending, moves, options, scores) => {
    expect(after(moves, options).result).toMatchObject({ ending, scores, reason: "played" });
  });

  test("a position with other castling rights is not a repetition", () => {
    const twice = "Nf3 Nf6 Rg1 Rg8 Rh1 Rh8 Rg1 Rg8 Rh1 Rh8";
    expect(after(twice).result).toBeNull();
    expect(after(`${twice} Rg1 Rg8`).result.ending).toBe("threefold repetition");
  });

  test("a right to take en passant sets a position apart only if it can be used", () => {
    const moves = "d5 Kb1 Kd8 Ka1 Ke8 Kb1 Kd8 Ka1 Ke8";
    expect(after(moves, { fen: "4k3/3p4/8/4P3/8/8/8/K7 b - - 0 1" }).result).toBeNull();
    const pinned = after(moves, { fen: "4k3/3p2b1/8/4P3/8/8/8/K7 b - - 0 1" });
    expect(pinned.result.ending).toBe("threefold repetition");
  });

  test("the view warns of each draw that is near", () => {
    const board = after(`${SHUFFLE} Nf3 Nf6 Ng1`, { plies: 20 }).board(1);
    expect(board).toContain("Last: 1... Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1\n");
    expect(board).toContain("Draws by repetition: Ng8\nPlies left: 13\nYou are Black.");
    expect(after("", { fen: "k7/8/1K6/8/8/8/8/7R w - - 90 80" }).board(0)).toContain("draw: 10");
  });
});

describe("a start from FEN", () => {
  test("may have Black to move and no counters", () => {
    const options = resolveOptions(chess, { fen: " 4k3/4p3/8/8/8/8/8/4K3  b - - " });
    expect(newMatch(chess, { options }).toMove).toEqual([1]);
  });

  test.each([
    KIWIPETE,
    "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3",
    "4k3/4p3/8/8/8/8/8/4K3 b - - 0 1",
  ])("gets varied openings that leave a match to play: %s", (fen) => {
    const options = resolveOptions(chess, { fen });
    const openings = Array.from({ length: 20 }, (_, seed) =>
      seededOpening(chess, options, 2, String(seed)),
    );
    expect(new Set(openings.map(String)).size).toBeGreaterThan(17);
    for (const moves of openings) expect(played(chess, moves, { options }).result).toBeNull();
  });

  test("keeps its mate in one for the agent", () => {
    const options = resolveOptions(chess, { fen: "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1" });
    expect(seededOpening(chess, options, 2, "1")).toEqual([]);
  });

  test.each([
    ["nonsense", "six space-delimited fields"],
    ["8/8/8/8/8/8/8/4K3 w - - 0 1", "missing black king"],
    ["4k3/8/8/8/8/8/P7/4K3 w K - 0 1", "castling right K needs"],
    ["4k3/8/8/4P3/8/8/8/4K3 w - d6 0 1", "no pawn just passed d6"],
    ["4k3/8/8/8/8/8/8/K3R3 w - - 0 1", "not to move is in check"],
    ["7k/8/8/8/8/PPPPPPPP/PPPPPPPP/K7 w - - 0 1", "more than 16"],
    ["4k3/8/8/8/8/8/P7/4K3 w - - 0 1x", "move counters"],
    ["k7/8/1Q6/8/8/8/8/K7 b - - 0 1", "over before it starts"],
  ])("refuses %s", (fen, reason) => {
    expect(() => after("", { fen })).toThrow(InputError);
    expect(() => after("", { fen })).toThrow(reason);
  });
});

test("seeded openings vary, repeat for a seed, and leave the match level", () => {
  const open = (seed) => seededOpening(chess, resolveOptions(chess), 2, String(seed));
  const states = Array.from({ length: 25 }, (_, seed) => played(chess, open(seed)).state);
  expect(open(3)).toEqual(states[3].recent);
  expect(new Set(states.map(({ fen }) => fen)).size).toBeGreaterThan(23);
  for (const state of states) expect(Math.abs(chess.judge.lead(state)[0] - 0.5)).toBeLessThan(0.15);
});

test("the lead follows material and sees a capture coming", () => {
  expect(chess.judge.lead(after("e4 e5 Qh5 Nc6 Qxe5").state)[1]).toBeGreaterThan(0.9);
});

test("the bots rise in strength, and win by mate", () => {
  expect(duel(chess, "greedy", "random", 2)[0]).toBeGreaterThan(0.8);
  const { result } = botMatch(chess, ["greedy", "search"], 1);
  expect(result).toMatchObject({ winner: 1, ending: "checkmate" });
});
