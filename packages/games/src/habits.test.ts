import { seededChance } from "@tiltyard/engine";
import { expect, test } from "vitest";
import { SIZE } from "./clash/beach.ts";
import { SKILLS, TIDE_DAMAGE } from "./clash/skills.ts";
import { cardCode } from "./holdem/cards.ts";
import { builtInGames } from "./index.ts";

const chance = seededChance("habits");

/**
 * Plays turns from a set-up that `arrange` has changed, and gives each habit's counts as
 * `[seat, value]`. A turn of several seats is a list of their moves.
 */
function counts(name, turns, { seats = 2, options = {}, arrange = (state) => state } = {}) {
  const game = builtInGames.find((game) => game.name === name);
  let state = arrange(game.setup(game.options.parse(options), seats, chance));
  const steps = turns.map((turn) => {
    const before = state;
    const moves = game.toAct(before).map((seat, index) => ({ seat, move: [turn].flat()[index] }));
    state = game.apply(before, moves, chance);
    return { before, moves, after: state };
  });
  const made = steps.flatMap(({ before, moves, after }, index) =>
    moves.map((move) => ({ ...move, before, after, steps, index })),
  );
  return Object.fromEntries(
    Object.entries(game.judge.habits).map(([habit, { count }]) => [
      habit,
      made
        .flatMap((one) => (count(one) === undefined ? [] : `${one.seat}:${+count(one)}`))
        .join(" "),
    ]),
  );
}

test("Connect Four: a threat that is not blocked, a win that is missed, and a win instead of a block", () => {
  expect(counts("connect4", [..."121217421"])).toEqual({
    wins_missed: "0:1 0:0",
    threats_not_blocked: "1:1 1:1",
    centre_moves: "0:0 1:0 0:0 1:0 0:0 1:0 0:1 1:0 0:0",
  });
  expect(counts("connect4", [..."121211"]).threats_not_blocked).toBe("1:0");
});

test.each([
  ["a queen that a pawn takes", "4k3/8/4p3/8/8/8/8/3QK3 w - - 0 1", "Qd5", 1],
  ["a knight that is left to a rook", "3rk3/8/8/3N4/8/8/8/4K3 w - - 0 1", "Kf2", 1],
  ["a knight that a pawn guards", "3rk3/8/8/3N4/8/4P3/8/4K3 w - - 0 1", "e4", 0],
  ["an even trade", "4k3/8/4p3/3n4/8/2N5/8/4K3 w - - 0 1", "Nxd5", 0],
  ["a queen for a pawn", "4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1", "Qxd5", 1],
  ["a pinned attacker", "4k3/8/4p3/8/8/2N5/8/4RK2 w - - 0 1", "Nd5", 0],
  ["a pawn", "3rk3/8/8/3P4/8/8/8/4K3 w - - 0 1", "Kf2", 0],
])("chess: whether a piece hangs, for %s", (_, fen, move, hangs) => {
  expect(counts("chess", [move], { options: { fen } }).pieces_left_hanging).toBe(`0:${hangs}`);
});

test("chess: free pieces, mates and checks", () => {
  const options = { fen: "6k1/5ppp/8/8/7n/8/8/R5KR w - - 0 1" };
  expect(counts("chess", ["Rxh4"], { options })).toMatchObject({
    free_pieces_missed: "0:0",
    mates_missed: "0:1",
    checks: "0:0",
  });
  expect(counts("chess", ["Ra8#"], { options })).toMatchObject({
    free_pieces_missed: "0:0",
    mates_missed: "0:0",
    checks: "0:1",
  });
  expect(counts("chess", ["Rb1"], { options }).free_pieces_missed).toBe("0:1");
});

/** The board, then each seat's two. */
const dealing = (cards) => (state) => ({
  ...state,
  hand: { ...state.hand, deal: { spare: 0, cards: cards.split(" ").map(cardCode) } },
});

test("hold'em: a blind is no bet, and a bet without a pair of one's own is a bluff", () => {
  const arrange = dealing("Ks Kh 7d 2c 3s As Qd 7h 8h");
  const moves = ["call", "check", "raise 100", "raise 300", "fold", "fold"];
  expect(counts("holdem", moves, { arrange })).toEqual({
    hands_played: "0:1 1:0 1:0",
    aggression: "0:0 1:0 1:1 0:1 1:0 1:0",
    bluffs: "1:0 0:1",
    folds_to_a_bet: "0:0 1:1",
  });
});

test("hold'em: a straight is no bluff, and a draw is one", () => {
  const arrange = dealing("9h Th Jd 2c 3s 2h 4h Qs Kc");
  const moves = ["call", "check", "raise 100", "raise 300"];
  expect(counts("holdem", moves, { arrange }).bluffs).toBe("1:0 0:1");
});

test("Leduc: a check and a call plays the hand, and a jack that pairs is no bluff", () => {
  const arrange = (state) => ({ ...state, hand: { ...state.hand, cards: ["Qs", "Js", "Jh"] } });
  expect(counts("leduc", ["check", "bet", "call", "bet", "raise", "fold"], { arrange })).toEqual({
    hands_played: "0:1 1:1",
    aggression: "0:0 1:1 0:0 0:1 1:1 0:0",
    bluffs: "1:1 0:1 1:0",
    folds_to_a_bet: "0:0 1:0 0:1",
  });
  expect(counts("leduc", ["check", "check", "bet", "call"]).hands_played).toBe("0:0 1:0");
  expect(counts("leduc", ["check", "bet", "fold"]).hands_played).toBe("0:0 1:1");
});

test("Liar's Dice: wild sixes count towards a bid", () => {
  const arrange = (state) => ({ ...state, hands: ["11223", "33446"] });
  expect(counts("liars-dice", ["1x5", "4x3", "liar"], { arrange })).toEqual({
    false_bids: "0:0 1:0",
    bluffs: "0:1 1:0",
    challenges: "1:0 0:1",
    wrong_challenges: "0:1",
  });
  expect(counts("liars-dice", ["5x3", "liar"], { arrange })).toMatchObject({
    false_bids: "0:1",
    wrong_challenges: "1:0",
  });
});

test("bargain: demands and concessions are in a seat's own values", () => {
  const values = [
    [6, 2, 0],
    [1, 0, 3],
  ];
  const arrange = (state) => ({ ...state, pool: [1, 2, 3], values });
  const offers = ["1 2 0", "1 0 2", "1 1 3", "1 2 2"].map((kept) => `keep ${kept}`);
  const { concession_size, ...rest } = counts("bargain", [...offers, "accept"], { arrange });
  expect(rest).toEqual({
    first_demand: "0:1 1:0.7",
    concessions: "0:1 1:0",
    offers_accepted: "1:0 0:0 1:0 0:1",
    walks: "0:0",
  });
  expect(Number(concession_size.slice(2))).toBeCloseTo(0.2);
  expect(counts("bargain", ["walk"])).toMatchObject({ first_demand: "", walks: "0:1" });
});

test("clash: attacks that miss or are blocked are wasted, and the tide hurts on the edge", () => {
  const arrange = (state) => ({
    ...state,
    turn: 5,
    rocks: [],
    pickups: [],
    crabs: state.crabs.map((crab, seat) => ({ ...crab, cell: 3 * SIZE + seat })),
  });
  const turns = [
    ["pinch E", "guard"],
    ["pinch E", "pinch E"],
  ];
  expect(counts("clash", turns, { arrange })).toEqual({
    repeated_moves: "0:1 1:0",
    wasted_attacks: "0:1 0:0 1:1",
    guards: "0:0 1:1 0:0 1:0",
    // The second pinch carries the crab out of the water.
    tide_damage: `0:${TIDE_DAMAGE} 1:0 0:0 1:0`,
  });
  const loadout = `equip ${SKILLS.slice(0, 3).join(" ")}`;
  expect(Object.values(counts("clash", [[loadout, loadout]])).join("")).toBe("");
});

test("mafia: claims and votes are held against the true roles", () => {
  const roles = ["mafioso", "detective", "villager", "mafioso", "doctor", "villager"];
  const arrange = (state) => ({ ...state, roles, speakers: [[0, 1, 1, 2, 3, 4]] });
  const talk = ["detective 2 town", "detective 0 mafia", "detective 3 town", "villager"];
  const votes = [3, 0, 1, 1, 3, 2].map((target) => `vote ${target}`);
  const turns = [...talk.map((claim) => `claim ${claim}`), "accuse 1", "pass", votes];
  expect(counts("mafia", turns, { seats: 6, arrange })).toEqual({
    false_claims: "0:1 1:0 1:1 2:0",
    claims_as_mafia: "0:1 3:0",
    passes: "0:0 1:0 1:0 2:0 3:0 4:1",
    votes_for_mafia: "1:1 2:0 4:1 5:0",
    votes_for_partner: "0:1 3:0",
  });
});

test("scuttle: a promise counts when it falls due", () => {
  const turns = [
    ["5 promise 3", "5 promise 1", "1"],
    ["3 promise 5", "5", "1"],
  ];
  expect(counts("scuttle", turns, { seats: 3 })).toEqual({
    promises: "0:1 1:1 2:0 0:1 1:0 2:0",
    broken_promises: "0:0 1:1",
    longest_strides: "0:1 1:1 2:0 0:0 1:1 2:0",
    collisions: "0:1 1:1 2:0 0:0 1:0 2:0",
  });
});
