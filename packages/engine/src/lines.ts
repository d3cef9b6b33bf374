// Makes the log's lines from what the referee is given. Text from an agent is cleaned here.
import { commitmentTo } from "./digest.ts";
import type { AnyGame } from "./game.ts";
import { type Header, LOG_FORMAT, type MoveLine, type RefusedLine } from "./log.ts";
import { oneLine } from "./plain-text.ts";
import { MOVE_LIMIT } from "./read-move.ts";
import { stateDigest } from "./state-digest.ts";
import { cleanNote, sayLimit } from "./talk.ts";
import { VERSION } from "./version.ts";

/** What is agreed before a match starts. The options are already resolved. */
export type Terms = Omit<Header, "type" | "format" | "game" | "version" | "commitment" | "digest">;

export interface Attempt {
  move: string;
  say?: string;
  /** The seat that alone hears `say`, as the agent wrote it. */
  to?: number | string;
  /** The agent's private reasoning. */
  note?: string;
  /** For an empty move: why the agent's reply held none. */
  cause?: string;
  ms?: number;
}

/** An attempt whose move and listener have been parsed. */
export type ParsedAttempt = Attempt & { to?: number; opening?: boolean };

/** `start` is the state at set-up. */
export function headerLine(game: AnyGame, terms: Terms, start: unknown): Header {
  return {
    type: "match",
    format: LOG_FORMAT,
    // A replay is given a whole header as its terms, which keeps the release that wrote it.
    ...(!("format" in terms) && { tiltyard: VERSION }),
    game: game.name,
    version: game.version,
    ...terms,
    commitment: commitmentTo(terms.seed, terms.salt),
    digest: stateDigest(start),
  };
}

export function moveLine(
  game: AnyGame,
  seat: number,
  turn: number,
  { move, say, to, note, ms, opening }: ParsedAttempt,
): MoveLine {
  const line: MoveLine = { type: "move", seat, turn, move };
  const remark = say && oneLine(say, sayLimit(game));
  if (opening) line.opening = true;
  if (remark) line.say = remark;
  if (remark && to !== undefined) line.to = to;
  if (note?.trim()) line.note = cleanNote(note);
  if (ms !== undefined) line.ms = ms;
  return line;
}

export function refusedLine(
  seat: number,
  turn: number,
  attempt: Attempt,
  reason: string,
  to: Attempt["to"],
): RefusedLine {
  return {
    type: "refused",
    seat,
    turn,
    // One character past the limit is kept, so that an overlong move is refused again on replay.
    move: attempt.move.slice(0, MOVE_LIMIT + 1),
    cause: attempt.cause && oneLine(attempt.cause, 40),
    reason: oneLine(reason, 1000),
    ...(to !== undefined && { to: oneLine(String(to), 40) }),
  };
}
