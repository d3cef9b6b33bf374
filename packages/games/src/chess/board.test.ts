import { pick, seededChance } from "@tiltyard/engine";
import { Chess, DEFAULT_POSITION } from "chess.js";
import { expect, test } from "vitest";
import { Board, uci } from "./board.ts";
import { listing } from "./listing.ts";

const sampleOf = (position) => [
  position.fen(),
  position.isCheck(),
  position.isInsufficientMaterial(),
];

function legalMoves(board) {
  return board.candidateMoves().filter((move) => {
    const legal = board.play(move);
    if (legal) board.takeBack();
    return legal;
  });
}

test.each([
  ["the usual start", DEFAULT_POSITION],
  ["castling rights and rooks that can be taken", "r3k2r/1b4b1/8/8/8/8/1B4B1/R3K2R b KQkq - 3 9"],
  ["promotions", "n1n1k3/PP4PP/8/8/8/8/pp4pp/3K1N1N w - - 0 1"],
  ["en passant that would expose the king", "8/8/8/K2pP2r/8/8/8/7k w - d6 0 2"],
  ["en passant that ends a check", "8/8/8/2k5/2pPp3/8/8/4K3 b - d3 0 1"],
  ["bishops of both colours", "2b1kb2/8/8/8/8/8/8/2B1K1N1 w - - 0 1"],
])(
  "the board agrees with chess.js on moves, their names, their order and positions: %s",
  (name, fen) => {
    const random = seededChance(name)("moves");
    for (let game = 0; game < 4; game++) {
      const [board, peer] = [new Board(fen), new Chess(fen)];
      const earlier = [];
      while (earlier.length < 30 && board.hasMove()) {
        const moves = legalMoves(board);
        const expected = peer.moves({ verbose: true });
        expect(moves.map(uci)).toEqual(expected.map(({ lan }) => lan));
        expect(listing(board.fen()).names).toEqual(expected.map(({ san }) => san));
        earlier.push(peer.fen());
        const move = pick(random, moves);
        board.play(move);
        peer.move(uci(move));
        expect(sampleOf(board)).toEqual(sampleOf(peer));
      }
      expect(board.hasMove()).toBe(peer.moves().length > 0);
      for (const position of earlier.reverse()) {
        board.takeBack();
        expect(board.fen()).toBe(position);
      }
    }
  },
);

test.each([
  ["4k3/8/8/8/8/8/8/4K3", true],
  ["4k3/8/8/8/8/8/8/4KN2", true],
  ["4kb2/8/8/8/8/8/8/2B1K3", true],
  ["2b1k3/8/8/8/8/8/8/2B1K3", false],
  ["4kn2/8/8/8/8/8/8/4KN2", false],
  ["4kb2/8/8/8/8/8/8/4KN2", false],
  ["4k3/8/8/8/8/8/P7/4K3", false],
])("the material of %s is insufficient: %s", (placement, insufficient) => {
  expect(new Board(`${placement} w - - 0 1`).isInsufficientMaterial()).toBe(insufficient);
});
