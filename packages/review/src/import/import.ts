import { existsSync, renameSync, writeFileSync } from "node:fs";
import { digest, formatLines, InputError, LogError } from "@tiltyard/engine";
import { type PgnGame, readPgn } from "@tiltyard/games";
import { ArenaWriter, isRun, LOG_SIZE_LIMIT, readText, summarize } from "@tiltyard/store";
import { type PgnMatch, pgnMatch } from "./pgn-match.ts";

export interface ImportReport {
  out: string;
  /** How many games became logs. */
  imported: number;
  /** How many of those have no result. */
  unfinished: number;
  /** How many the folder already held. */
  existing: number;
  /** How many variations, annotation glyphs and comments on no move the logs do not hold. */
  annotations_left_out: number;
  /** The games that could not be imported, counted from 1, each with the line of its fault. */
  failed: { game: number; line: number; message: string }[];
}

/** The same game always gets the same id. Copies within one file are separate games. */
function idOf({ tags, moves, result }: PgnGame, copies: Map<string, number>): string {
  const content = digest([[...tags], moves.map(({ text }) => text), result ?? null]);
  const copy = copies.get(content) ?? 0;
  copies.set(content, copy + 1);
  return `m${digest([content, copy]).slice(0, 12)}`;
}

/** Turns each game of a PGN file into a log in `out`, which is laid out as an arena's folder. */
export function importPgn(file: string, out: string): ImportReport {
  const text = readText(file, LOG_SIZE_LIMIT);
  if (isRun(out)) throw new InputError(`${out} holds a run. Choose another --out.`);
  const report: ImportReport = {
    out,
    imported: 0,
    unfinished: 0,
    existing: 0,
    annotations_left_out: 0,
    failed: [],
  };
  const copies = new Map<string, number>();
  let writer: ArenaWriter | undefined;
  let count = 0;
  for (const game of readPgn(text)) {
    count++;
    const id = idOf(game, copies);
    let match: PgnMatch;
    try {
      match = pgnMatch(game, id);
    } catch (error) {
      if (!(error instanceof LogError)) throw error;
      report.failed.push({ game: count, line: error.line, message: error.fault });
      continue;
    }
    writer ??= new ArenaWriter(out, false);
    const path = writer.livePath(id);
    if (existsSync(path)) {
      report.existing++;
      continue;
    }
    const { referee, lines } = match;
    // A log appears whole or not at all, so an import that was interrupted can be run again.
    writeFileSync(`${path}.part`, formatLines(lines));
    renameSync(`${path}.part`, path);
    if (referee.result) writer.add(referee, [], summarize(referee, lines));
    else report.unfinished++;
    report.imported++;
    report.annotations_left_out += game.annotations;
  }
  if (count === 0) throw new InputError(`${file} holds no game of PGN.`);
  return report;
}
