import {
  at,
  describeResult,
  InputError,
  type Log,
  oneLine,
  type Result,
  replayLog,
  SAY_LIMIT,
} from "@tiltyard/engine";
import { chess } from "./index.ts";
import type { State as ChessState } from "./rules.ts";
import { numbered, plyOf } from "./text.ts";

const WIDTH = 79;

/** In bytes. */
const LONGEST_WORD = 70;

const TERMINATIONS: Record<Result["reason"], string> = {
  played: "normal",
  resigned: "normal",
  illegal_moves: "rules infraction",
  timeout: "time forfeit",
  crashed: "abandoned",
};

function tag([name, value]: [string, string]): string {
  return `[${name} "${oneLine(value, 120).replace(/[\\"]/g, "\\$&")}"]`;
}

/** Readers that set a comment in lines complain of a word that is longer than one. */
function broken(word: string): string {
  const pieces = [""];
  for (const letter of word) {
    if (Buffer.byteLength(pieces.at(-1) + letter) > LONGEST_WORD) pieces.push("");
    pieces[pieces.length - 1] += letter;
  }
  return pieces.join(" ");
}

/** PGN has no way to escape a brace, and readers take `[%` in a comment for a command. */
function comment(text: string): string {
  const plain = oneLine(text, SAY_LIMIT).replace(/[{[]/g, "(").replace(/[}\]]/g, ")");
  return `{${plain.split(" ").map(broken).join(" ")}}`;
}

/** A comment is never split, so that no line starts with an agent's words. */
function wrapped(tokens: readonly string[]): string {
  const lines: string[] = [];
  for (const token of tokens) {
    const open = lines.at(-1);
    if (open === undefined || open.length + 1 + token.length > WIDTH) lines.push(token);
    else lines[lines.length - 1] = `${open} ${token}`;
  }
  return lines.join("\n");
}

function outcomeOf(result: Result | null): { outcome: string; termination: string } {
  if (!result) return { outcome: "*", termination: "unterminated" };
  return {
    outcome: result.winner === null ? "1/2-1/2" : result.winner === 0 ? "1-0" : "0-1",
    termination: result.ending === "move cap" ? "adjudication" : TERMINATIONS[result.reason],
  };
}

/** One game of PGN, with remarks as comments. It ends in a blank line, so games can be joined. */
export function toPgn(log: Log): string {
  const { header } = log;
  if (header.game !== chess.name) {
    throw new InputError(`PGN holds chess only, and this match is ${oneLine(header.game, 40)}.`);
  }
  const { referee } = replayLog(chess, log);
  const start = referee.start as ChessState;
  const { outcome, termination } = outcomeOf(referee.result);
  const tags: Record<string, string> = {
    Event: "Tiltyard",
    Site: "?",
    Date: /^\d{4}-\d\d-\d\d/.exec(header.started ?? "")?.[0].replaceAll("-", ".") ?? "????.??.??",
    Round: "?",
    White: at(header.agents, 0).name,
    Black: at(header.agents, 1).name,
    Result: outcome,
    ...(start.fen !== chess.options.parse({}).fen && { SetUp: "1", FEN: start.fen }),
    Termination: termination,
  };
  // An imported game keeps its own tags. A tag's name cannot be escaped, so it must be a word.
  for (const [name, value] of Object.entries(header.imported ?? {})) {
    if (name !== "Result" && /^\w+$/.test(name)) tags[name] = value;
  }
  const lines = log.lines.filter((line) => line.type === "move");
  const moves = numbered(
    lines.map(({ move }) => move),
    plyOf(start),
  );
  const tokens = lines.flatMap(({ say }, index) => [
    at(moves, index),
    ...(say ? [comment(say)] : []),
  ]);
  if (referee.result) {
    tokens.push(
      comment(describeResult(referee.result, (seat) => (seat === 0 ? "White" : "Black"))),
    );
  }
  return `${Object.entries(tags).map(tag).join("\n")}\n\n${wrapped([...tokens, outcome])}\n\n`;
}
