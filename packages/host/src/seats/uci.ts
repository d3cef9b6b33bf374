import { playSeat } from "@tiltyard/agents";
import { InputError, pick, type Random, seededChance } from "@tiltyard/engine";
import { type ChessView, chess } from "@tiltyard/games";
import { withSeatClient } from "./client.ts";
import { clockOf } from "./clock.ts";
import type { Assignment, Driver } from "./driver.ts";
import { checkCommand, commandOf, stderrFile } from "./program.ts";
import {
  type Analysis,
  DEFAULT_NODES,
  EngineFault,
  HANDSHAKE_SECONDS,
  UciEngine,
  withEngineFolder,
} from "./uci-engine.ts";

/** Milliseconds after which the user is told what the wait is for. */
const SLOW_START = 5000;

/** An engine's own weakening takes no seed, so the draw among its good moves is made here. */
function weakened({ best, lines }: Analysis, slack: number, random: Random): string {
  const enough = (lines[0]?.centipawns ?? 0) - slack;
  const good = lines.filter(({ centipawns }) => centipawns >= enough).map(({ move }) => move);
  return good.length > 0 ? pick(random, [...new Set(good)].sort()) : best;
}

function playWith(engine: UciEngine, assignment: Assignment): Promise<void> {
  const { nodes = DEFAULT_NODES, weaken = 0 } = assignment.agent.settings ?? {};
  const chance = seededChance(assignment.match.referee.header.seed);
  return withSeatClient(assignment, "json", (client) =>
    playSeat(client, async ({ turn, state: view, legal_moves }) => {
      const { state } = view as ChessView;
      if (weaken === 0) return (await engine.analyse(state, nodes)).best;
      const analysis = await engine.analyse(state, nodes, legal_moves.length);
      return weakened(analysis, weaken, chance(`uci seat ${assignment.seat} turn ${turn}`));
    }),
  );
}

export const driver: Driver = {
  supports(agent, game) {
    if (game !== chess) throw new InputError(`${agent.name} plays chess only, not ${game.name}.`);
  },

  check: (agent) => checkCommand(withEngineFolder(commandOf(agent))),

  async probe(agent, { signal, notify }) {
    const engine = new UciEngine(withEngineFolder(commandOf(agent)));
    const waiting = `Waiting up to ${HANDSHAKE_SECONDS} s for ${agent.name} to start.`;
    const notice = setTimeout(() => notify?.(waiting), SLOW_START);
    const interrupt = () => void engine.end();
    signal?.addEventListener("abort", interrupt);
    try {
      await engine.handshake();
    } catch (error) {
      if (!(error instanceof EngineFault)) throw error;
      if (signal?.aborted) return;
      throw new Error(`${agent.name} is not a working UCI engine: it ${error.message}`);
    } finally {
      clearTimeout(notice);
      signal?.removeEventListener("abort", interrupt);
      await engine.end();
    }
    if (agent.settings?.weaken && engine.maxLines === 1) {
      throw new Error(`${agent.name} cannot be weakened: it has no MultiPV option.`);
    }
  },

  async play(assignment, { notify }) {
    const { agent, match, seat, signal } = assignment;
    const engine = new UciEngine(withEngineFolder(commandOf(agent)), stderrFile(match, seat));
    signal.addEventListener("abort", () => void engine.end());
    match.clocks.expect(seat, clockOf(match), HANDSHAKE_SECONDS);
    try {
      await engine.handshake();
      await playWith(engine, assignment);
    } catch (error) {
      if (!(error instanceof EngineFault)) throw error;
      if (match.over) return;
      // What the engine wrote to stderr may be private, and so stays out of the log.
      match.forfeit([seat], "crashed", "The engine stopped answering.");
      notify?.(`${agent.name} ${error.message}`, "warn");
    } finally {
      await engine.end();
    }
  },
};
