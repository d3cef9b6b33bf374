import { type Chooser, playSeat } from "@tiltyard/agents";
import { MatchSeat } from "@tiltyard/arena";
import { InputError, messageOf, oneLine } from "@tiltyard/engine";
import { checkedChooser } from "../connecting/checked-chooser.ts";
import { type AgentFunction, chooserOf } from "../specs/given-agent.ts";
import { untilAborted } from "../threads/until-aborted.ts";
import { withSeatClient } from "./client.ts";
import { clockOf } from "./clock.ts";
import type { Assignment, Driver } from "./driver.ts";

/** The function threw, or gave something that is not a move. */
class Crash extends Error {}

/** Asks the function, and gives up on it once the match is over. */
function abortable(choose: AgentFunction, { signal, match, seat }: Assignment): Chooser {
  const rules = new MatchSeat(match, seat).rules();
  // In one process the observation holds the referee's own state, which the function must not change.
  const ask = checkedChooser((observation, refusal) =>
    choose({ ...structuredClone(observation), rules }, refusal),
  );
  return (observation, refusal) =>
    untilAborted(signal, () =>
      ask(observation, refusal).catch((error) => {
        throw new Crash(messageOf(error));
      }),
    );
}

/** A function of the program that calls the library. It is on the clock, and crashes if it throws. */
export const driver: Driver = {
  check(agent) {
    if (chooserOf(agent)) return;
    throw new InputError(
      `${agent.name} is a function, and only its own program can seat it: pass it to the library in "agents".`,
    );
  },
  async play(assignment) {
    const { agent, match, seat } = assignment;
    const choose = chooserOf(agent);
    if (!choose) throw new RangeError("Its function was not given");
    try {
      await withSeatClient(assignment, "json", (client) => {
        match.clocks.limit(seat, clockOf(match));
        return playSeat(client, abortable(choose, assignment));
      });
    } catch (error) {
      if (!(error instanceof Crash)) throw error;
      match.forfeit([seat], "crashed", oneLine(error.message, 1000));
    }
  },
};
