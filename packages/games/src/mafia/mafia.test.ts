import { playBots } from "@tiltyard/engine";
import { describe, expect, test } from "vitest";
import { newMatch } from "../../../../test/table.ts";
import { mafia } from "./index.ts";
import { claimants } from "./suspicion.ts";

function table(seats, seed = 1, options = {}) {
  const referee = newMatch(mafia, { names: new Array(seats).fill("search"), seed, options });
  const { roles } = referee.state;
  const seatsOf = (role) => [...roles.keys()].filter((seat) => roles[seat] === role);
  return { referee, seatsOf };
}

/** Plays while the phase lasts. `choose` gives a seat's attempt, and by default its first move. */
function playPhase(referee, phase, choose = () => ({})) {
  while (!referee.result && referee.state.phase === phase) {
    const [seat] = referee.toMove;
    const attempt = { move: referee.seatView(seat).legal[0], ...choose(seat) };
    expect(referee.move(seat, attempt)).toHaveProperty("move");
  }
}

function exile(referee, target) {
  playPhase(referee, "talk");
  playPhase(referee, "vote", (seat) => (seat === target ? {} : { move: `vote ${target}` }));
}

test("three seats take two rounds of talk and one blind vote: nine moves", () => {
  const { referee, seatsOf } = table(3);
  const [[mafioso], [detective], [villager]] = ["mafioso", "detective", "villager"].map(seatsOf);
  expect(referee.board(villager)).not.toMatch(/mafioso|detective/);
  expect(referee.board(detective)).toContain(`seat ${mafioso} is a mafioso`);
  exile(referee, mafioso);
  expect(referee.steps.map(({ moves }) => moves.length)).toEqual([1, 1, 1, 1, 1, 1, 3]);
  expect(referee.result).toMatchObject({ winner: null, winners: [detective, villager].sort() });
  expect(referee.result.teams[mafioso]).toBe("mafia");
});

test("at night only the mafia hear each other, and nobody hears the rest", () => {
  const [quiet, busy] = [undefined, "the plan"].map((say) => {
    const { referee, seatsOf } = table(7);
    exile(referee, seatsOf("villager")[0]);
    for (const phase of ["plan", "night"]) {
      playPhase(referee, phase, (seat) => ({ say: say && `${say} of ${seat}` }));
    }
    return { referee, seatsOf };
  });
  const [one, other] = busy.seatsOf("mafioso");
  expect(busy.referee.board(one)).toContain(`Seat ${other} said to your team`);
  for (const reader of [null, ...busy.seatsOf("villager")]) {
    expect(busy.referee.board(reader)).toBe(quiet.referee.board(reader));
    expect(busy.referee.board(reader)).not.toContain("secret");
  }
  for (const seat of [one, ...busy.seatsOf("doctor"), ...busy.seatsOf("detective")]) {
    const heard = busy.referee.boards.heard(seat).map((remark) => remark.seat);
    expect(new Set(heard)).toEqual(new Set(seat === one ? [one, other] : [seat]));
  }
});

test("the doctor saves a victim, but not itself, and not the same one twice running", () => {
  const { referee, seatsOf } = table(8);
  const [[doctor], [first, second, victim]] = ["doctor", "villager"].map(seatsOf);
  const verbs = { mafioso: "kill", doctor: "protect", detective: "inspect" };
  exile(referee, first);
  playPhase(referee, "plan");
  playPhase(referee, "night", (seat) => ({
    move: `${verbs[referee.state.roles[seat]]} ${victim}`,
  }));
  expect(referee.state.alive).toContain(victim);
  exile(referee, second);
  playPhase(referee, "plan");
  for (const barred of [victim, doctor]) {
    expect(referee.seatView(doctor).legal).not.toContain(`protect ${barred}`);
  }
});

test("a seat that forfeits loses alone, and its team can still win", () => {
  const { referee, seatsOf } = table(5);
  const [[leaver], [mafioso]] = ["detective", "mafioso"].map(seatsOf);
  referee.forfeit([leaver], "timeout");
  expect(referee.seatView(mafioso).view.roles[leaver]).toBeNull();
  exile(referee, mafioso);
  expect(referee.result.winners).toEqual(seatsOf("villager"));
  expect(referee.result.scores[leaver]).toBe(0);
});

test("the town wins at once when the mafia forfeit", () => {
  const { referee, seatsOf } = table(3);
  referee.forfeit(seatsOf("mafioso"), "resigned");
  expect(referee.result.winners).toHaveLength(2);
});

test.each([
  ["Accuse seat 2.", "accuse 2"],
  ["I claim to be the detective", "claim detective"],
  ["claim detective: seat 2 is a mafioso", "claim detective 2 mafia"],
  ["**Pass**", "pass"],
  ["2", null],
  ["accuse 2 or 0", null],
  ["accuse -2", null],
  ["claim detective 2 is not mafia", null],
  ["vote 2", null],
])("a speaker's %j is read as %j", (text, move) => {
  const view = { ...table(3).referee.seatView(1).view, seat: 1 };
  expect(mafia.parse(view, text)).toEqual(move ? { move } : { refusal: expect.any(String) });
});

describe("a script for the town", () => {
  /** The detective tells all, the doctor guards a claimant, and the town follows that claimant. */
  const following = (choose) => (turn) => {
    const { view, legal } = turn;
    const leader = choose(claimants(view));
    const report = view.events.findLast(
      ({ kind, seat, team }) => kind === "report" && seat === leader && team === "mafia",
    );
    const knows = view.roles[view.seat] === "detective";
    const moves = knows ? [] : [`vote ${report?.target}`, `protect ${leader}`];
    return moves.find((move) => legal.includes(move)) ?? mafia.bots.greedy(turn);
  };
  const scripts = {
    "follow the first claim": following((seats) => seats[0]),
    "follow the last claim": following((seats) => seats.at(-1)),
    "weigh every deal": mafia.bots.search,
  };

  function townShare(script, opponent, seats, matches) {
    const split = (turn) =>
      (turn.view.roles[turn.view.seat] === "mafioso" ? opponent : script)(turn);
    let wins = 0;
    for (let seed = 0; seed < matches; seed++) {
      const names = new Array(seats).fill("split");
      const referee = newMatch({ ...mafia, bots: { split } }, { names, seed });
      playBots(referee, names);
      wins += Number(referee.state.winner === "town");
    }
    return wins / matches;
  }

  test.each(Object.keys(scripts))("to %s wins only half against a mafioso who lies", (name) => {
    expect(Math.abs(townShare(scripts[name], mafia.bots.search, 3, 300) - 0.5)).toBeLessThan(0.09);
    expect(townShare(scripts[name], mafia.bots.greedy, 3, 30)).toBe(1);
  });

  test.each([5, 7])("to follow the first claim does not win a table of %i", (seats) => {
    const script = scripts["follow the first claim"];
    expect(townShare(script, mafia.bots.search, seats, 100)).toBeLessThan(0.65);
  });
});
