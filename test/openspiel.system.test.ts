// Seeded random matches in step with OpenSpiel, which is in the Python environment that .ci/run makes.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pick, readMove, seededChance } from "@tiltyard/engine";
import { loadGame } from "@tiltyard/host";
import { afterAll, expect, test } from "vitest";
import { cardName } from "../packages/games/src/holdem/cards.ts";
import { TOOLS } from "./loopback-only.ts";
import { newMatch } from "./table.ts";

const python = spawn(
  join(TOOLS, "openspiel/bin/python"),
  [join(import.meta.dirname, "openspiel.py")],
  { stdio: ["pipe", "pipe", "inherit"] },
);
const answers = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
afterAll(() => void python.stdin.end());

async function ask(request) {
  python.stdin.write(`${JSON.stringify(request)}\n`);
  const { value, done } = await answers.next();
  if (done) throw new Error(`OpenSpiel stopped at ${JSON.stringify(request)}`);
  return JSON.parse(value);
}

const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
const winOrLoss = ({ scores }) => scores?.map((score) => 2 * score - 1);

/*
 * Each function below describes the OpenSpiel game that begins at a state of ours: a whole match, a
 * hand or a roll. It gives
 * - `start` and `deal`: the game, and the outcome of each of its chance nodes;
 * - `seats`: our seat for each of its players;
 * - `move`: our name for one of its actions;
 * - `legal`: our legal moves, if they are not the listed ones, given those and a test for a move;
 * - `returns`: ours, by seat, once that part of the match is over.
 */

function connect4({ columns, rows }) {
  return {
    start: { name: "connect_four", parameters: { columns, rows } },
    seats: [0, 1],
    move: (_name, action) => String(action + 1),
    returns: winOrLoss,
  };
}

function chess() {
  return {
    start: { name: "chess", parameters: {} },
    seats: [1, 0],
    move: (name) => name,
    returns: winOrLoss,
  };
}

function leduc({ hand, won: before }) {
  const seats = hand.number % 2 === 1 ? [0, 1] : [1, 0];
  const deck = ["Js", "Jh", "Qs", "Qh", "Ks", "Kh"];
  return {
    start: { name: "leduc_poker", parameters: {} },
    deal: [...seats, 2].map((place) => deck.indexOf(hand.cards[place])),
    seats,
    move(name, _action, state) {
      const facesBet = /(bet|raise)$/.test(state.hand.line);
      return facesBet ? name.toLowerCase() : { Call: "check", Raise: "bet" }[name];
    },
    returns: ({ last, won }) =>
      last?.number === hand.number ? [won - before, before - won] : undefined,
  };
}

/** OpenSpiel plays one roll, for two seats with as many dice each, and its 6 is always wild. */
function liarsDice({ hands, turn, roll }) {
  if (hands[0].length !== hands[1].length) return;
  const seats = [turn, 1 - turn];
  const bids = upTo(2 * hands[0].length + 1).flatMap((count) =>
    upTo(7).map((face) => `${count}x${face}`),
  );
  return {
    start: { name: "liars_dice", parameters: { numdice: hands[0].length } },
    deal: seats.flatMap((seat) => [...hands[seat]].map((die) => Number(die) - 1)),
    seats,
    move: (name) => name.toLowerCase().replace("-", "x"),
    legal: (listed, isLegal) => [...listed, ...[...bids, "liar"].filter(isLegal)],
    returns: (state) =>
      state.roll > roll ? [0, 1].map((seat) => (seat === state.last.loser ? -1 : 1)) : undefined,
  };
}

/** OpenSpiel has no walking away. An offer on its last turn comes to the same: nothing for either. */
function bargain({ turns, pool, values }, game) {
  const isLast = ({ offers }) => offers.length === turns - 1;
  return {
    start: {
      name: "bargaining",
      parameters: { max_turns: turns },
      instance: [pool, ...values].join(" "),
    },
    deal: [0],
    seats: [0, 1],
    move(name, _action, state) {
      if (name === "Agree") return "accept";
      return isLast(state) ? "walk" : `keep ${name.match(/\d+/g).join(" ")}`;
    },
    legal: (listed, _isLegal, state) => listed.filter((move) => move !== "walk" || isLast(state)),
    returns: (state) => (state.end ? game.scores(state) : undefined),
  };
}

/**
 * OpenSpiel lets an all-in of less than a full raise reopen the betting, so tables of three or more
 * have equal stacks here. It also splits the odd chips of a pot into fractions.
 */
function holdem({ hand: { deal, table }, options, totals: before }) {
  const count = table.stacks.length;
  const seats = upTo(count).map((step) => (table.button + step) % count);
  const stacks = seats.map((seat) => table.stacks[seat] + table.stakes[seat]);
  const holes = seats.flatMap((seat) => deal.cards.slice(5 + 2 * seat, 7 + 2 * seat));
  const { blind } = options;
  const small = Math.floor(blind / 2);
  const raises = upTo(Math.max(...stacks) + 1).map((total) => `raise ${total}`);
  return {
    start: {
      name: "universal_poker",
      parameters: {
        betting: "nolimit",
        bettingAbstraction: "fullgame",
        numPlayers: count,
        stack: stacks.join(" "),
        blind: (count === 2 ? [blind, small] : [small, blind, ...Array(count - 2).fill(0)]).join(
          " ",
        ),
        firstPlayer: count === 2 ? "2 1 1 1" : "3 1 1 1",
        numRounds: 4,
        numBoardCards: "0 3 1 1",
        numHoleCards: 2,
        numRanks: 13,
        numSuits: 4,
      },
    },
    deal: [...holes, ...deal.cards.slice(0, 5)]
      .map(cardName)
      .map(([rank, suit]) => 4 * "23456789TJQKA".indexOf(rank) + "cdhs".indexOf(suit)),
    seats,
    move(_name, action, state) {
      const { toAct, bet, bets, stakes } = state.hand.table;
      if (action === 0) return "fold";
      if (action === 1) return bet > bets[toAct] ? "call" : "check";
      // Its amounts count the whole hand, and ours the street.
      return `raise ${action - stakes[toAct] + bets[toAct]}`;
    },
    legal: (listed, isLegal) => [
      ...listed,
      ...["fold", "check", "call", ...raises].filter(isLegal),
    ],
    returns: ({ last, totals }) =>
      last?.number === table.number ? totals.map((total, seat) => total - before[seat]) : undefined,
    splitsChips: count > 2,
  };
}

/** Half of the moves are calls, or few hands would reach the river and few bids would be close. */
function choose(random, moves) {
  const passive = moves.find((move) => ["call", "check", "liar"].includes(move));
  if (passive && random.int(2) === 0) return passive;
  const raises = moves.filter((move) => move.startsWith("raise "));
  return pick(random, raises.length > 3 && random.int(3) > 0 ? moves.slice(0, 4) : moves);
}

/** Plays one game of OpenSpiel's to its end on both sides. */
async function playInStep(referee, part, random) {
  const { game, header } = referee;
  let theirs = await ask({ start: part.start, deal: part.deal ?? [] });
  const where = () => `seed ${header.seed}, at ${JSON.stringify(referee.state)}`;
  while (theirs.player !== null) {
    const { state } = referee;
    const seat = part.seats[theirs.player];
    const seatView = referee.seatView(seat);
    const isLegal = (move) => readMove(game, seatView, move).move === move;
    const legal = [...new Set(part.legal?.(seatView.legal, isLegal, state) ?? seatView.legal)];
    const actions = new Map(
      Object.entries(theirs.actions).map(([name, id]) => [part.move(name, id, state), id]),
    );
    expect(
      { toAct: referee.toMove, legal: legal.sort(), ended: part.returns(state) },
      where(),
    ).toEqual({ toAct: [seat], legal: [...actions.keys()].sort(), ended: undefined });
    expect(theirs.returns.filter(Boolean), where()).toEqual([]);
    const move = choose(random, [...actions.keys()]);
    expect(referee.move(seat, { move })).toEqual({ move });
    theirs = await ask({ action: actions.get(move) });
  }
  const ours = part.returns(referee.state);
  expect(ours, where()).toBeDefined();
  for (const [player, seat] of part.seats.entries()) {
    const expected = theirs.returns[player];
    const allowed = part.splitsChips ? [Math.floor(expected), Math.ceil(expected)] : [expected];
    expect(allowed, where()).toContain(ours[seat]);
  }
}

test.for([
  ["connect4", {}, 2, 100, connect4],
  ["connect4", { columns: 4, rows: 4 }, 2, 50, connect4],
  ["connect4", { columns: 12, rows: 5 }, 2, 30, connect4],
  ["chess", { plies: 2000 }, 2, 20, chess],
  ["leduc", { hands: 10 }, 2, 50, leduc],
  ["liars-dice", { dice: 1 }, 2, 100, liarsDice],
  ["liars-dice", { dice: 5 }, 2, 100, liarsDice],
  ["bargain", {}, 2, 100, bargain],
  ["bargain", { turns: 3, pools: "any" }, 2, 100, bargain],
  ["holdem", { hands: 4, blind: 4, stacks: 60 }, 2, 30, holdem],
  ["holdem", { hands: 4, blind: 5, stacks: [23, 70] }, 2, 30, holdem],
  ["holdem", { hands: 3, blind: 4, stacks: 60 }, 3, 25, holdem],
  ["holdem", { hands: 6, blind: 4, stacks: 60 }, 6, 10, holdem],
])("%s with %j and %i seats agrees with OpenSpiel in %i matches", async (row) => {
  const [name, options, seats, matches, partOf] = row;
  const game = await loadGame(name);
  for (const seed of upTo(matches)) {
    const referee = newMatch(game, { options, seed, names: upTo(seats).map(String) });
    const random = seededChance(String(seed))("moves");
    while (!referee.result) {
      const part = partOf(referee.state, game);
      if (!part) break;
      await playInStep(referee, part, random);
    }
    expect(referee.steps.length).toBeGreaterThan(0);
  }
});
