import { seatBot, seededChance } from "@tiltyard/engine";
import { describe, expect, test } from "vitest";
import { clash } from "./index.ts";
import { CRITICAL_ODDS } from "./skills.ts";

const { lead, grade, luck } = clash.judge;
const sum = (values) => values.reduce((total, value) => total + value, 0);

function match(seed, names) {
  const chance = seededChance(seed);
  const start = clash.setup(clash.options.parse({}), names.length, chance);
  const steps = [];
  const said = [];
  for (let before = start; clash.toAct(before).length > 0; before = steps.at(-1).after) {
    const moves = clash.toAct(before).map((seat) => {
      const view = clash.view(before, seat);
      const bot = seatBot(clash, names[seat], seed, seat);
      const { move, say } = bot(before.turn, { view, legal: clash.legalMoves(view) });
      said.push(say);
      return { seat, move };
    });
    steps.push({ before, moves, after: clash.apply(before, moves, chance) });
  }
  return { start, steps, bots: names, said, end: steps.at(-1).after };
}

/** Red at c4 and Blue at d4, with nothing else on the beach. */
function faceOff(red, blue) {
  const { after } = match("1", ["greedy", "greedy"]).steps[0];
  const crabs = [
    { ...after.crabs[0], cell: 23, ...red },
    { ...after.crabs[1], cell: 24, ...blue },
  ];
  return { ...after, rocks: [], pickups: [], crabs };
}

describe("luck", () => {
  test.each([2, 3])("has mean zero over every roll of the dice, with %i seats", (seats) => {
    let largest = 0;
    const { start, steps, bots } = match("luck", new Array(seats).fill("greedy"));
    for (const { before, moves } of steps) {
      const outcomes = Array.from({ length: CRITICAL_ODDS ** seats }, (_, dice) => {
        const chance = (stream) => ({
          int: (bound) => Math.floor(dice / bound ** Number(stream.at(-1))) % bound,
        });
        const after = clash.apply(before, moves, chance);
        return luck({ start, steps: [{ before, moves, after }], bots });
      });
      for (let seat = 0; seat < seats; seat++) {
        expect(sum(outcomes.map((outcome) => outcome[seat]))).toBeCloseTo(0, 9);
      }
      largest = Math.max(largest, ...outcomes.flat());
    }
    expect(largest).toBeGreaterThan(0.02);
  });
});

describe("lead", () => {
  test.each([2, 4])("shares out the score among %i seats, and ends at the result", (seats) => {
    const { steps, end } = match("lead", new Array(seats).fill("greedy"));
    for (const { before } of steps) expect(sum(lead(before))).toBeCloseTo(seats / 2);
    expect(lead(end)).toEqual(clash.scores(end));
  });

  test("favours the healthier crab", () => {
    expect(lead(faceOff({ health: 14 }, { health: 4 }))[0]).toBeGreaterThan(0.8);
  });
});

describe("grade", () => {
  const helpless = { health: 5, snared: 1, dazed: 1 };
  const state = faceOff({ health: 3, energy: 4, skills: ["jet", "crush", "molt"] }, helpless);

  test("calls it a blunder to pass up a sure win", () => {
    expect(grade(state, 0, "crush E")).toMatchObject({ loss: 0, best: "crush E", blunder: false });
    expect(grade(state, 0, "guard")).toMatchObject({
      blunder: true,
      best: expect.stringMatching(/^crush/),
    });
  });

  test("does not use what the seat could not know", () => {
    const [one, other] = [
      ["dash", "leap", "jet"],
      ["ink", "spikes", "molt"],
    ].map((skills) => grade(faceOff({}, { skills }), 0, "pinch E"));
    expect(one).toEqual(other);
  });

  test("grades a loadout by its skills, and never as a blunder", () => {
    const { start } = match("1", ["random", "random"]);
    const { loss, best, blunder } = grade(start, 0, "equip dash net molt");
    expect([loss > 0.15, blunder, grade(start, 0, best).loss]).toEqual([true, false, 0]);
  });

  test("finds more loss in random play than in search", () => {
    const losses = [0, 0];
    for (const { before, moves } of ["1", "2"].flatMap(
      (seed) => match(seed, ["random", "search"]).steps,
    )) {
      for (const { seat, move } of moves) losses[seat] += grade(before, seat, move)?.loss ?? 0;
    }
    expect(losses[0]).toBeGreaterThan(2 * losses[1]);
  });
});

describe("the bots", () => {
  test.each([0, 1])("search moves in seat %i when a crab has nothing useful to do", (seat) => {
    const view = clash.view(faceOff({}, { cell: 0, snared: 1, dazed: 1 }), seat);
    const legal = clash.legalMoves(view);
    expect(legal).toContain(seatBot(clash, "search", "1", seat)(2, { view, legal }).move);
  });

  test.each([
    ["greedy", "random"],
    ["search", "greedy"],
  ])("%s beats %s, and taunts now and then", (...names) => {
    const plays = Array.from({ length: 30 }, (_, seed) => match(`${seed}`, names));
    expect(sum(plays.map(({ end }) => clash.scores(end)[0]))).toBeGreaterThan(20);
    const said = plays.flatMap((play) => play.said);
    expect(said.filter(Boolean).length / said.length).toBeGreaterThan(0.03);
    expect(said.filter(Boolean).length / said.length).toBeLessThan(0.4);
  });
});
