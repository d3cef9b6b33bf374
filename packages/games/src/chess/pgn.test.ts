import { InputError, logOf } from "@tiltyard/engine";
import { expect, test } from "vitest";
import { recorded } from "../../../../test/table.ts";
import { builtInGames, chess } from "../index.ts";
import { toPgn } from "./pgn.ts";

test("a finished match has the seven tags, numbered moves and its ending", () => {
  expect(toPgn(logOf(recorded(chess, ["f3", "e5", "g2g4", "Qh4"]).lines))).toBe(`[Event "Tiltyard"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "one"]
[Black "two"]
[Result "0-1"]
[Termination "normal"]

1. f3 e5 2. g4 Qh4# {Winner: Black (checkmate). Scores: 0, 1.} 0-1

`);
});

test("an unfinished match from a FEN keeps its position and its move numbers", () => {
  const fen = "4k3/4p3/8/8/8/8/8/4K3 b - - 0 31";
  const pgn = toPgn(logOf(recorded(chess, ["e5", "Ke2"], { options: { fen } }).lines));
  expect(pgn).toContain(`[SetUp "1"]\n[FEN "${fen}"]\n[Termination "unterminated"]`);
  expect(pgn).toContain("\n\n31... e5 32. Ke2 *\n");
});

test("names and remarks cannot leave their tag or comment", () => {
  const { referee, lines } = recorded(chess, [], { names: ['a"]\n[Result "1-0', "b\\"] });
  referee.move(0, { move: "e4", say: "} 1-0 {[%eval 9]" });
  referee.forfeit([0], "timeout");
  const pgn = toPgn(logOf(lines));
  expect(pgn).toContain('[White "a\\"] [Result \\"1-0"]\n[Black "b\\\\"]\n[Result "0-1"]');
  expect(pgn).toContain('[Termination "time forfeit"]\n\n1. e4 {) 1-0 ((%eval 9)}');
});

test("another game is refused", () => {
  const connect4 = builtInGames.find(({ name }) => name === "connect4");
  expect(() => toPgn(logOf(recorded(connect4, "4").lines))).toThrow(InputError);
});
