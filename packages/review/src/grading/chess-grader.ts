import { at, type Grade, InputError, oneLine, type SeatMove, type Step } from "@tiltyard/engine";
import { type ChessState, chess, expectedScore } from "@tiltyard/games";
import {
  type Analysis,
  checkCommand,
  DEFAULT_NODES,
  EngineFault,
  programEnvironment,
  Stop,
  UciEngine,
  withEngineFolder,
} from "@tiltyard/host";
import type { Grader } from "./grader.ts";

/** About what it costs to lose two pawns from a level position. */
const BLUNDER = 0.15;

export interface EngineOptions {
  /** The command of a UCI engine. By default `stockfish`. */
  engine?: string;
  /** How many positions the engine searches for each one that it judges. */
  nodes?: number;
  signal?: AbortSignal;
}

async function startEngine(line: string): Promise<UciEngine> {
  const command = withEngineFolder({ line, env: programEnvironment() });
  let engine: UciEngine | undefined;
  try {
    checkCommand(command);
    engine = new UciEngine(command);
    await engine.handshake();
    return engine;
  } catch (error) {
    await engine?.end();
    if (!(error instanceof InputError || error instanceof EngineFault)) throw error;
    const subject = error instanceof EngineFault ? `"${oneLine(line, 80)}" ` : "";
    const advice = "Chess is graded by a UCI engine: install Stockfish, or give --engine COMMAND.";
    throw new InputError(`${subject}${error.message} ${advice}`);
  }
}

/** A move's loss is the fall in the mover's expected score, from the engine's view of each side of it. */
export async function chessGrader(options: EngineOptions): Promise<Grader> {
  const { engine: line = "stockfish", nodes = DEFAULT_NODES, signal } = options;
  const engine = await startEngine(line);
  const close = () => engine.end();
  signal?.addEventListener("abort", close);
  // The position after one move is the position before the next, and is searched once.
  const analyses = new WeakMap<ChessState, Analysis>();

  async function analyse(state: ChessState): Promise<Analysis> {
    try {
      const analysis = analyses.get(state) ?? (await engine.analyse(state, nodes));
      analyses.set(state, analysis);
      return analysis;
    } catch (error) {
      throw error instanceof EngineFault ? new Stop("host", `The engine ${error.message}`) : error;
    }
  }

  async function scoreOfMover(state: ChessState): Promise<number | undefined> {
    const [line] = (await analyse(state)).lines;
    return line && expectedScore(line.centipawns);
  }

  async function scoreAfter(after: ChessState, seat: number): Promise<number | undefined> {
    // The cap ends the match whatever is played, so it is not held against the last move.
    if (after.scores && after.ending !== "move cap") return at(after.scores, seat);
    const reply = await scoreOfMover(after);
    return reply === undefined ? undefined : 1 - reply;
  }

  async function grade(step: Step<unknown>, { seat, move }: SeatMove): Promise<Grade | null> {
    const { before, after } = step as Step<ChessState>;
    const best = chess.parse({ seat, state: before }, (await analyse(before)).best);
    if ("refusal" in best) return null;
    if (best.move === move) return { loss: 0, best: move, blunder: false, estimate: true };
    const [prior, posterior] = [await scoreOfMover(before), await scoreAfter(after, seat)];
    if (prior === undefined || posterior === undefined) return null;
    return {
      loss: prior - posterior,
      best: best.move,
      blunder: prior - posterior >= BLUNDER,
      estimate: true,
    };
  }

  return {
    basis: `an estimate by ${engine.name} at ${nodes} nodes`,
    grade,
    close() {
      signal?.removeEventListener("abort", close);
      return close();
    },
  };
}
