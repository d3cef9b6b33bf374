import { Chess } from "chess.js";
import { expect, test } from "vitest";
import { movesFrom, piecesOf, SQUARES, squaresOf } from "./position.ts";

test.each([
  ["the start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"],
  ["a pinned knight beside a free one", "4k3/8/8/b7/8/2N5/8/4K1N1 w - - 0 1"],
  ["castling and doubled pawns", "r3k2r/2p5/2p5/8/8/8/8/4K3 b kq - 0 1"],
  ["en passant and promotion", "1n2k3/P7/8/3pP3/8/8/8/4K3 w - d6 0 2"],
  ["rooks and queens that share squares", "7k/8/8/R7/2Q1Q3/8/2Q5/R3K3 w - - 0 1"],
])("offers each piece its own moves, and finds each move's squares: %s", (_name, fen) => {
  const board = new Chess(fen);
  const own = SQUARES.filter((square) => board.get(square)?.color === board.turn());
  for (const square of own) {
    const wanted = board
      .moves({ square, verbose: true })
      .filter(({ promotion = "q" }) => promotion === "q")
      .map(({ to, san }) => [to, san]);
    expect(movesFrom(square, piecesOf(fen), board.moves()), square).toEqual(new Map(wanted));
  }
  for (const { san, from, to } of board.moves({ verbose: true })) {
    expect(squaresOf(san, fen), san).toEqual([from, to]);
  }
});
