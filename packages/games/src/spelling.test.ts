// Each game's parser against the ways in which its players and their programs write moves.
import { describe, expect, test } from "vitest";
import { played } from "../../../test/table.ts";
import { builtInGames } from "./index.ts";

const CASTLES = { fen: "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1" };
const ROOK_ON_E1 = { fen: "3k4/8/8/8/8/8/1K6/4R3 w - - 0 1" };
const PROMOTES = { fen: "8/4P3/8/8/8/8/k7/7K w - - 0 1" };
const PASSED = { fen: "4k3/8/8/3pP3/8/8/8/K7 w - d6 0 2" };
const TAKERS = { fen: "7k/8/8/8/8/2p5/1P1B4/K7 w - - 0 1" };
const EQUIPPED = ["equip dash net molt", "equip dash net molt"];

/** The game, the moves so far, its options, and then the texts for each move. Null is a refusal. */
const CASES = [
  [
    "chess",
    [],
    CASTLES,
    "O-O",
    "O–O|0 - 0|OO|0 0|1. 0-0|e1h1|Ke1g1|Castle kingside|castles short|short castle|king-side castling|**O-O**|O-O.",
  ],
  [
    "chess",
    [],
    CASTLES,
    "O-O-O",
    "O—O—O|000|e1a1|castle queenside|long castle|castle queen's side",
  ],
  ["chess", [], CASTLES, null, "castle|short castle long|e8h8|O-O or O-O-O|O-O-O-O|do not castle"],
  ["chess", [], ROOK_ON_E1, "Rh1", "e1h1"],
  ["chess", [], ROOK_ON_E1, null, "Ke1h1|castle"],
  [
    "chess",
    [],
    {},
    "Nf3",
    "♘f3|♞f3|N f3|N-f3|Knight to f3|knight from g1 to f3|g1 to f3|g1 - f3|g1->f3|1 Nf3|`Nf3`|[g1f3]|bestmove g1f3|Nf3 !?",
  ],
  ["chess", ["e4"], {}, "e5", "1...e5|1. ... e5|...e5|1…e5|pawn to e5|e5."],
  [
    "chess",
    [],
    {},
    null,
    "bishop to f3|knight takes f3|N:f3|e4 e5|e2e4 e7e5|1. e4 e5|Nf3 or e4|knight",
  ],
  ["chess", [], PROMOTES, "e8=Q", "e8(Q)|e8=Queen|e7e8 q|e7-e8=♕|e8 promote to queen|e8 = Q"],
  [
    "chess",
    [],
    PASSED,
    "exd6",
    "exd6ep|exd6 e.p.|exd6 (e.p.)|exd6 en passant|e×d6|e:d6|e takes d6",
  ],
  ["chess", [], TAKERS, "Bxc3+", "bishop takes c3|Bishop C3|♗xc3|Bxc3 check|Bxc3 +"],
  [
    "holdem",
    [],
    {},
    "raise 10000",
    "jam|Push|ALL_IN|all in!|I'm all in|raise to all-in|bet all in|shove all-in|all–in|all-in for 9950|all in to 10,000|all-in (10000)|raise 10000 (all-in)|raises 9900 to 10000 and is all-in|raise max|raise 10k",
  ],
  [
    "holdem",
    [],
    {},
    "raise 300",
    "raises 200 to 300|re-raise to 300|3-bet 300|raise 3bb|raise 300 chips|raise(300)|raise_300|raise300|Raise: 300|r300|b300|cbr 300|raise pot|pot-sized raise|I raise to $300.",
  ],
  ["holdem", [], {}, "raise 200", "min-raise|minraise|raise min|raise half pot"],
  ["holdem", [], {}, "call", "c|cc|I call|calls 50|check/call|CHECK_CALL"],
  ["holdem", [], {}, "fold", 'f|muck|"fold"|Folds.'],
  [
    "holdem",
    [],
    {},
    null,
    "raises 100 to 300|raise 300 all-in|call all-in|check/fold|check-raise|raise 2.555bb|raise −300|raise 3x|not all-in|fold or all-in|all-in or fold|raise 300?|k",
  ],
  ["holdem", ["raise 10000"], {}, "call", "call all-in|calls 9900 and is all-in|jam"],
  ["holdem", ["call", "check"], {}, "raise 300", "b300|bet 300"],
  ["holdem", ["call", "check"], {}, null, "r300|[r300]"],
  ["leduc", [], {}, "bet", "b|r|I bet|bets 2 chips|raise to 2|[bet]"],
  ["leduc", ["bet"], {}, "raise", "r|re-raise|raise to 4|raise by 2|Raise!"],
  ["leduc", ["bet"], {}, null, "raise to 2|raise by 4|k|all-in"],
  [
    "connect4",
    [],
    {},
    "4",
    "[4]|4.|four|Column: 4|col. 4|column #4|drop in column 4|play 4|４|**4**",
  ],
  ["connect4", [], {}, null, "−4|.4|4²|[3][4]|[3] or [4]|4?|not 4|row 4|fours"],
  [
    "liars-dice",
    [],
    {},
    "3x4",
    "3×4|3*4|Three fours.|3 4’s|Bid(3, 4)|[Bid: 3, 4]|I bid three 4s|3 dice showing 4|quantity=3, face=4",
  ],
  ["liars-dice", [], {}, "2x1", "two aces|2 ones"],
  ["liars-dice", ["1x2"], {}, "liar", "Dudo!|call bluff|bluff|I doubt it|[Call]"],
  ["liars-dice", ["1x2"], {}, null, "spot on|calza|twenty-one|34|no bluff|3x4 3x5"],
  [
    "bargain",
    [],
    {},
    "keep 1 0 0",
    "keep [1, 0, 0]|keep(1,0,0)|keep 1/0/0|I keep a book|I'll take one book and no hats|keep books=1, hats=0|Keep: book: 1",
  ],
  ["bargain", [], {}, "keep 0 0 0", "keep nothing"],
  ["bargain", ["keep 1 0 0"], {}, "accept", "Deal!|I accept.|accept the offer|agreed"],
  [
    "bargain",
    ["keep 1 0 0"],
    {},
    null,
    "no deal|reject|give 1 book|keep 1 -1 0|deal?|keep all but a hat",
  ],
  ["clash", [], {}, "equip dash net molt", "equip [dash, net & molt]|I equip dash, net and molt."],
  ["clash", EQUIPPED, {}, "pinch NE", "pinch up-right|pinch to the north–east|**Pinch NE**"],
  ["clash", EQUIPPED, {}, null, "pinch up down|pinch N E|pinch N or E"],
];

describe.each(CASES)("%s after %j with %j", (name, moves, options, move, texts) => {
  const game = builtInGames.find((game) => game.name === name);
  test.each(texts.split("|"))(move ? `reads %j as ${move}` : "refuses %j", (text) => {
    const referee = played(game, moves, { options });
    const { view } = referee.seatView(referee.toMove[0]);
    const parsed = game.parse(view, text);
    if (move) expect(parsed).toEqual(game.parse(view, move));
    expect(Object.keys(parsed)).toEqual([move ? "move" : "refusal"]);
  });
});
