import { join } from "node:path";
import { at, cached, type Grade, type Line, oneLine, parseLog } from "@tiltyard/engine";
import { type MatchGrades, type Results, readGrades, runLog } from "@tiltyard/store";

const REASONING_LIMIT = 300;

/** Grades of 0.1.0 were not rounded. */
const MIN_LOSS = 0.0005;

export interface WorstMove extends Grade {
  agent: string;
  game: string;
  /** `FOLDER/ID`, which `replay` takes. */
  log: string;
  seat: number;
  turn: number;
  move: string;
  /** The end of what the agent wrote about the move, if anything. */
  reasoning?: string;
}

function reasoningOf(lines: readonly Line[], seat: number, turn: number): string | undefined {
  const own = lines.filter((line) => "turn" in line && line.seat === seat && line.turn === turn);
  const move = own.find((line) => line.type === "move");
  const reply = own.findLast((line) => line.type === "call")?.reply;
  const words = [move?.note, reply?.thinking, reply?.text].find((text) => text?.trim());
  if (!words) return;
  // The decision comes last.
  const letters = [...oneLine(words, words.length)];
  return (letters.length > REASONING_LIMIT ? "…" : "") + letters.slice(-REASONING_LIMIT).join("");
}

/**
 * The `most` moves that lost most, for each agent in each game, worst first. They come from the grades
 * that are stored for the folder's finished matches, so there are none until it is graded. A match
 * gives each seat one at most, since the same win is often missed many turns running.
 */
export function worstMoves(
  results: Results,
  most = 3,
  grades: ReadonlyMap<string, Pick<MatchGrades, "moves">> = readGrades(results.path),
): WorstMove[] {
  const byAgent = new Map<string, (Omit<WorstMove, "log"> & { id: string })[]>();
  for (const { id, game, seats, bytes } of results.matches) {
    const moves = bytes > 0 ? (grades.get(id)?.moves ?? []) : [];
    const ranked = moves.toSorted(
      (one, other) => (other.grade?.loss ?? 0) - (one.grade?.loss ?? 0),
    );
    for (const seat of seats.keys()) {
      const worst = ranked.find((move) => move.seat === seat);
      if (!worst?.grade || worst.grade.loss < MIN_LOSS) continue;
      const { agent } = at(seats, seat);
      const kept = cached(byAgent, JSON.stringify([game, agent]), () => []);
      kept.push({ id, agent, game, seat, turn: worst.turn, move: worst.move, ...worst.grade });
      kept.sort((one, other) => other.loss - one.loss || (one.id < other.id ? -1 : 1));
      kept.splice(most);
    }
  }
  return [...byAgent.values()].flat().map(({ id, ...move }) => ({
    ...move,
    log: join(results.path, id),
    reasoning: reasoningOf(parseLog(runLog(results, id)).lines, move.seat, move.turn),
  }));
}

export function describeMove(worst: WorstMove, unit: string): string {
  const { agent, move, turn, loss, best, estimate, log, reasoning } = worst;
  const cost = `${estimate ? "about " : ""}${Number(loss.toFixed(3))} ${loss === 1 ? unit.slice(0, -1) : unit}`;
  const why = reasoning ? ` Its reasoning: "${reasoning}"` : "";
  return `${agent} played "${move}" instead of "${best}" in turn ${turn} of ${log}, which cost ${cost}.${why}`;
}
