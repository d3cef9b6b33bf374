import { setTimeout as sleep } from "node:timers/promises";
import { MatchSeat, seatAccess, waitUntil } from "@tiltyard/arena";
import { isMetered } from "../../specs/metered.ts";
import { clockOf } from "../clock.ts";
import { type Assignment, type Driver, Stop } from "../driver.ts";
import { checkCommand, commandOf, Program, stderrFile } from "../program.ts";
import { ProgramOutput } from "../program-output.ts";
import type { Resources } from "../resources.ts";
import { codexConfig } from "./codex-home.ts";
import type { SeatMeter } from "./seat-meter.ts";
import { upstreamsOf } from "./upstream.ts";

/** EX_TEMPFAIL in sysexits.h. */
const PROVIDER_FAULT = 75;
/** Seconds for a program to start and connect, however short the clock. */
const TIME_TO_START = 10;
/** Milliseconds in which a program may read the result and finish its own work. */
const TIME_TO_EXIT = 3_000;

const NOT_THROUGH_HOST =
  "It made no model call through the host. Its key works only at OPENAI_BASE_URL or ANTHROPIC_BASE_URL: if it has an address of its own, set meter: false.";

async function supervise(
  program: Program,
  { agent, match, seat }: Assignment,
  notify: Resources["notify"],
  meter?: SeatMeter,
): Promise<void> {
  const output = new ProgramOutput(program.child, stderrFile(match, seat));
  const ended = Promise.race([program.exited, output.overflowed]);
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
    throw new Stop("provider", `the program reported its provider's fault. ${output.stderrTail}`);
  }
  const fault = meter?.externalFault();
  if (fault) throw fault;
  // The stand-in key is the host's doing, so a program that sent it elsewhere has not lost.
  if (meter && !meter.used && output.keyRefused) {
    throw new Stop("host", `the program's key was refused. ${NOT_THROUGH_HOST}`);
  }
  match.forfeit([seat], "crashed", `The program ${exit.detail}.`);
  notify?.(`${agent.name} ${exit.detail}. ${output.stderrTail}`.trim(), "warn");
  if (meter && !meter.used) notify?.(`${agent.name}: ${NOT_THROUGH_HOST}`, "warn");
}

export const driver: Driver = {
  check(agent) {
    checkCommand(commandOf(agent));
    if (!isMetered(agent)) return;
    if (upstreamsOf(agent).some(({ keyVariable }) => keyVariable === "CODEX_API_KEY")) {
      codexConfig(agent);
    }
  },
  async play(assignment, resources) {
    const { agent, match, seat } = assignment;
    const { gateway, notify } = resources;
    const url = await gateway.mcpUrl();
    const proxy = isMetered(agent)
      ? await (await import("./proxy.ts")).openProxy(assignment, resources)
      : undefined;
    const access = seatAccess(match, seat);
    const token = gateway.grant(() => {
      proxy?.meter.beforePlay();
      return access;
    });
    let program: Program | undefined;
    try {
      if (match.over || match.referee.hasForfeited(seat)) return;
      const { game } = match.referee.header;
      const own = { TILTYARD_URL: url, TILTYARD_TOKEN: token, TILTYARD_GAME: game, ...proxy?.env };
      program = new Program(commandOf(agent, own), "ignore");
      match.clocks.expect(seat, clockOf(match), TIME_TO_START);
      await supervise(program, assignment, notify, proxy?.meter);
    } finally {
      gateway.revoke(token);
      await program?.end();
      await proxy?.close();
    }
  },
};
