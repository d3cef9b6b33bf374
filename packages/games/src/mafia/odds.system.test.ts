import { resolveOptions, seededChance } from "@tiltyard/engine";
import { describe, expect, test } from "vitest";
import { mafia } from "./index.ts";

describe("random votes", () => {
  const turnsOf = (state, seats = mafia.toAct(state)) =>
    seats.reduce(
      (turns, seat) =>
        mafia
          .legalMoves(mafia.view(state, seat))
          .flatMap((move) => turns.map((turn) => [...turn, { seat, move }])),
      [[]],
    );

  /**
   * The town's chance, over every ballot, every lot and every victim. Talk and inspections change
   * nothing for random voters, so states with the same roles alive are worth the same.
   */
  function townWins(state, known = new Map()) {
    if (state.winner) return Number(state.winner === "town");
    const key = `${state.phase} ${state.alive.map((seat) => state.roles[seat]).sort()}`;
    if (state.phase === "talk") return townWins({ ...state, phase: "vote" }, known);
    if (known.has(key)) return known.get(key);
    const turns = turnsOf(state);
    let total = 0;
    for (const turn of turns) {
      // A lot is the only draw with a choice in it, until the next day's order is shuffled.
      for (let drawn = 0, lots = 1; drawn < lots; drawn++) {
        const chance = (stream) => ({
          int: (bound) => {
            if (stream.startsWith("order")) return 0;
            lots = bound;
            return drawn;
          },
        });
        const after = mafia.apply(state, turn, chance);
        total += townWins(after, known) / lots;
      }
    }
    known.set(key, total / turns.length);
    return total / turns.length;
  }

  test.each([
    [3, 1, 1 / 3],
    [4, 1, 1 / 4],
    [5, 1, 7 / 15],
    [5, 2, 2 / 15],
    [7, 1, 19 / 35],
    [7, 2, 8 / 35],
  ])("give the town of %i seats with %i mafia exactly its odds", (seats, count, odds) => {
    const options = resolveOptions(mafia, { mafia: count, doctor: false });
    expect(townWins(mafia.setup(options, seats, seededChance("1")))).toBeCloseTo(odds, 9);
  });
});
