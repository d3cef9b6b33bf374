import { at } from "./at.ts";
import type { AnyGame } from "./game.ts";
import { InputError } from "./input-error.ts";
import type { Header, Line } from "./log.ts";
import { checkSeats, storedOptions } from "./options.ts";
import { type Log, LogError } from "./parse-log.ts";
import { Referee } from "./referee.ts";
import { soleFirst } from "./result.ts";

interface Replayed {
  /** The match as the log leaves it. Give it a recorder to play on. */
  referee: Referee;
  /** The logged lines, as they would be written today. */
  lines: Line[];
  /** Lines that follow from the logged ones but were never written, as after a crash. */
  missing: Line[];
}

/** Sees each line, with the match as it stands once the line has taken effect. */
type ReplayObserver = (line: Line, referee: Referee) => void;

/** The fields of each kind of line that a replay verifies. */
const VERIFIED_FIELDS: Partial<Record<Line["type"], string[]>> = {
  match: ["commitment", "digest"],
  move: ["seat", "turn", "move", "to", "opening", "refusals", "seal", "digest"],
  refused: ["seat", "turn"],
  forfeit: ["seats", "reason", "digest"],
  result: ["scores", "winner", "winners", "reason", "ranks", "teams", "roles", "forfeits"],
};

const MISMATCHES: Record<string, string> = {
  commitment: "the seed and salt do not match the commitment",
  digest: "the state differs from the recorded digest",
  seal: "the blind move differs from its seal",
};

function difference(logged: Line, replayed: Line): string | undefined {
  if (logged.type !== replayed.type) {
    return `a "${logged.type}" line stands where playing again gives a "${replayed.type}" line`;
  }
  for (const field of VERIFIED_FIELDS[logged.type] ?? []) {
    if (Reflect.get(logged, field) === Reflect.get(replayed, field)) continue;
    // Logs of 0.1.0 have no `winners`.
    if (field === "winners" && !(field in logged)) continue;
    const [found, due] = [logged, replayed].map((line) => JSON.stringify(Reflect.get(line, field)));
    if (found === due) continue;
    return MISMATCHES[field] ?? `${field} is ${found ?? "missing"}, but playing again gives ${due}`;
  }
}

function turnFault(referee: Referee, { seat, turn }: { seat: number; turn: number }) {
  const due = referee.turn(seat);
  return turn === due ? undefined : `seat ${seat} is at turn ${due}, not ${turn}`;
}

/** Gives the referee a line's input, or says why the line is invalid here. */
function feed(referee: Referee, line: Line): string | undefined {
  if (line.type === "match") return "a second match starts here";
  if (referee.result) return `a "${line.type}" line follows the result`;
  if (line.type === "result") return "the result comes before the match is over";
  if (referee.nextOpening !== undefined) {
    referee.playOpening(referee.nextOpening);
  } else if (line.type === "forfeit") {
    const seats = new Set(line.seats.filter((seat) => seat < referee.header.agents.length));
    const fit = seats.size === line.seats.length && line.reason !== "illegal_moves";
    if (!fit || line.seats.some((seat) => referee.hasForfeited(seat))) {
      return `seat ${line.seats.join(", ")} cannot forfeit (${line.reason}) here`;
    }
    referee.forfeit(line.seats, line.reason, line.detail);
  } else if (line.type === "move" || line.type === "refused") {
    if (!referee.toMove.includes(line.seat)) return `seat ${line.seat} is not to act here`;
    const fault = turnFault(referee, line);
    if (fault) return fault;
    const verdict =
      line.type === "move" ? referee.move(line.seat, line) : referee.refuseAgain(line);
    if (line.type === "move" && "refusal" in verdict) {
      return `the move ${JSON.stringify(line.move.slice(0, 40))} is refused. ${verdict.refusal}`;
    }
  }
}

/** What the host notes can land between the referee's lines, and after the end. */
function checkHostLine(referee: Referee, line: Line): string | undefined {
  if (!("seat" in line)) return;
  if (line.seat >= referee.header.agents.length) return `there is no seat ${line.seat}`;
  return turnFault(referee, line);
}

function restart(game: AnyGame, header: Header, due: Line[]): Referee {
  if (header.game !== game.name || header.version !== game.version) {
    const played = `${header.game} version ${header.version}`;
    throw new InputError(`the log is of ${played}, not ${game.name} version ${game.version}`);
  }
  checkSeats(game, header.agents.length);
  const terms = { ...header, options: storedOptions(game, header.options) };
  return new Referee(game, terms, (lines) => due.push(...lines));
}

/** Adds a line's number to any InputError that the work throws. */
function onLine<Value>(number: number, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new LogError(number, error.message) : error;
  }
}

/** Release 0.1.0 named the seat that earned most as the winner of a `value` game, which has none. */
function migrated(game: AnyGame, line: Line): Line {
  if (line.type !== "result" || game.scoring !== "value") return line;
  return line.winner === soleFirst(line.ranks) ? { ...line, winner: null } : line;
}

/** Plays a log again, and throws a LogError for the first line that differs. */
export function replayLog(game: AnyGame, log: Log, observe?: ReplayObserver): Replayed {
  const due: Line[] = [];
  const referee = onLine(at(log.numbers, 0), () => restart(game, log.header, due));
  const lines = log.lines.map((line) => migrated(game, line));
  for (const [index, line] of lines.entries()) {
    const number = at(log.numbers, index);
    let fault: string | undefined;
    if (line.type in VERIFIED_FIELDS) {
      if (due.length === 0) fault = onLine(number, () => feed(referee, line));
      const replayed = due.shift();
      if (replayed) fault ??= difference(line, replayed);
    } else {
      fault = checkHostLine(referee, line);
    }
    if (fault) throw new LogError(number, fault);
    observe?.(line, referee);
  }
  if (log.damage && !log.damage.torn) throw log.damage.error;
  onLine(at(log.numbers, 0), () => referee.finishOpening());
  return { referee, lines, missing: due };
}

export type Verification =
  | { status: "verified" | "unfinished"; moves: number }
  | { status: "failed"; line: number; fault: string };

/** Proves the moves and the result. It does not prove who replied, or what they said. */
export function verifyLog(game: AnyGame, log: Log): Verification {
  try {
    replayLog(game, log);
    if (log.damage) throw log.damage.error;
  } catch (error) {
    if (!(error instanceof LogError)) throw error;
    return { status: "failed", line: error.line, fault: error.fault };
  }
  const moves = log.lines.filter((line) => line.type === "move").length;
  const finished = log.lines.some((line) => line.type === "result");
  return { status: finished ? "verified" : "unfinished", moves };
}
