import { setTimeout as sleep } from "node:timers/promises";
import { MatchSeat, seatAccess, waitUntil } from "@tiltyard/arena";
import { clockOf } from "./clock.ts";
import { type Assignment, type Driver, Stop } from "./driver.ts";
import { checkCommand, commandOf, Program, stderrFile } from "./program.ts";
import { ProgramOutput } from "./program-output.ts";
import type { Resources } from "./resources.ts";

/** EX_TEMPFAIL in sysexits.h. */
const PROVIDER_FAULT = 75;
/** Seconds for a program to start and connect, however short the clock. */
const TIME_TO_START = 10;
/** Milliseconds in which a program may read the result and finish its own work. */
const TIME_TO_EXIT = 3_000;

async function supervise(
  program: Program,
  { agent, match, seat }: Assignment,
  notify: Resources["notify"],
): Promise<void> {
  const output = new ProgramOutput(program.child, stderrFile(match, seat));
  const ended = Promise.race([program.exited, output.flooded]);
  const out = () => match.over || match.referee.hasForfeited(seat);
  const gone = waitUntil(out, (check) => match.listen(check), Infinity);
  const exit = await Promise.race([ended, gone.then(() => undefined)]);
  if (!exit) {
    const hung = match.lines.some(
      (line) => line.type === "forfeit" && line.reason === "timeout" && line.seats.includes(seat),
    );
    if (hung || match.stopped) return;
    await Promise.race([ended, sleep(TIME_TO_EXIT, undefined, { ref: false })]);
    return;
  }
  await program.end();
  // A program that has made its last move may go. It is at fault only once a move is due from it.
  await new MatchSeat(match, seat).wait(Infinity);
  if (out()) return;
  if (exit.code === PROVIDER_FAULT) {
    throw new Stop("provider", `the program reported its provider's fault. ${output.lastWords}`);
  }
  match.forfeit([seat], "crashed", `The program ${exit.detail}.`);
  notify?.(`${agent.name} ${exit.detail}. ${output.lastWords}`.trim(), "warn");
}

export const driver: Driver = {
  check: (agent) => checkCommand(commandOf(agent)),
  async play(assignment, { gateway, notify }) {
    const { agent, match, seat } = assignment;
    const url = await gateway.mcpUrl();
    if (match.over || match.referee.hasForfeited(seat)) return;
    const access = seatAccess(match, seat);
    const token = gateway.grant(() => access);
    const { game } = match.referee.header;
    const own = { TILTYARD_URL: url, TILTYARD_TOKEN: token, TILTYARD_GAME: game };
    const program = new Program(commandOf(agent, own), "ignore");
    match.clocks.expect(seat, clockOf(match), TIME_TO_START);
    try {
      await supervise(program, assignment, notify);
    } finally {
      gateway.revoke(token);
      await program.end();
    }
  },
};
