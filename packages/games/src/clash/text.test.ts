import { playBots, seatBot } from "@tiltyard/engine";
import { expect, test } from "vitest";
import { newMatch } from "../../../../test/table.ts";
import { DIRECTIONS } from "./beach.ts";
import { clash } from "./index.ts";

const names = ["random", "random", "greedy"];
const matches = Array.from({ length: 40 }, (_, seed) => {
  const referee = newMatch(clash, { names, seed });
  playBots(referee, names);
  return referee;
});
const fights = matches.flatMap(({ steps }) => steps.slice(1));
const narration = (state) => clash.view(state, null).narration;

test("the narration names every move of the turn", () => {
  for (const { moves, after } of fights) {
    for (const { move } of moves) expect(narration(after)).toContain(move.split(" ")[0]);
  }
});

test("the short list holds exactly the legal moves, in under a third of the space", () => {
  let [short, long] = [0, 0];
  for (const { before, moves } of fights) {
    const legal = clash.legalMoves(clash.view(before, moves[0].seat));
    const listed = clash.listMoves(legal);
    const read = listed.split(", ").flatMap((group) => {
      const [verbs, aims] = group.replace("any direction", DIRECTIONS.join("/")).split(" ");
      return verbs
        .split("/")
        .flatMap((verb) => aims?.split("/").map((aim) => `${verb} ${aim}`) ?? verb);
    });
    expect(read.sort()).toEqual([...legal].sort());
    short += listed.length;
    long += legal.join(", ").length;
  }
  expect(short / long).toBeLessThan(1 / 3);
});

test("a crab that fell is told every turn from its last to the end, once", () => {
  let fallenEarly = 0;
  for (const referee of matches) {
    for (const seat of [0, 1, 2]) {
      const last = referee.steps.findLastIndex(({ moves }) => moves.some((by) => by.seat === seat));
      const told = referee.steps.slice(last).map(({ after }) => narration(after));
      const heading = told.length > 1 ? ["Since you last moved:"] : [];
      const wanted = [...heading, ...told, "  a b c d e f g"];
      expect(referee.board(seat).split("\n").slice(0, wanted.length)).toEqual(wanted);
      fallenEarly += heading.length;
    }
  }
  expect(fallenEarly).toBeGreaterThan(10);
});

test("a forfeit does not hide the turn before it", () => {
  const referee = newMatch(clash, { names });
  for (let move = 0; move < 6; move++) {
    const [seat] = referee.toMove;
    referee.move(
      seat,
      seatBot(clash, "greedy", "1", seat)(referee.turn(seat), referee.seatView(seat)),
    );
  }
  const turn = narration(referee.state);
  referee.forfeit([2], "resigned");
  expect(referee.board(0)).toContain(`${turn}\nGold leaves the beach.\nTurn 3.`);
});

test("a speaker and a winner are called by colour", () => {
  const referee = newMatch(clash);
  referee.move(0, { move: "equip dash net molt" });
  referee.move(1, { move: "equip dash net molt", say: "Hello" });
  expect(referee.prompt(0)).toContain('\nBlue said (talk, not rules): "Hello"\n');
  referee.forfeit([0], "resigned");
  expect(referee.prompt(0)).toContain("Winner: Blue (Red [you] resigned).");
});

test("the rules give the turns of each flood", () => {
  expect(clash.rules({ health: 16, tide: 3 }, 2)).toContain("as turns 4, 7, 10, 13 begin");
});
