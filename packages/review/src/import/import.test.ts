import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeResult, parseLog } from "@tiltyard/engine";
import { toPgn } from "@tiltyard/games";
import { logsAt, readResults, reportRuns, worstMoves } from "@tiltyard/tournament";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { exportCsv, exportTraining } from "../export/rows.ts";
import { verifyPath } from "../verify.ts";
import { importPgn } from "./import.ts";

const pgn = (moves, tags = {}) =>
  `${Object.entries({ Event: "Club", White: "Adams, A", Black: "Béla", ...tags })
    .map(([name, value]) => `[${name} "${value}"]\n`)
    .join("")}\n${moves}\n\n`;

function imported(text) {
  const [file, out] = ["games.pgn", "out"].map((name) => join(scratch(), name));
  writeFileSync(file, text);
  const report = importPgn(file, out);
  const logs = report.imported > 0 ? [...logsAt(out)].map(({ text }) => parseLog(text)) : [];
  return { file, out, report, logs };
}

test.each([
  [{ Date: "2024.03.09" }, "2024-03-09T00:00:00.000Z"],
  [{ Date: "2024.03.09", UTCDate: "2024.03.10", UTCTime: "01:02:03" }, "2024-03-10T01:02:03.000Z"],
  [{ Date: "2024.03.09", UTCTime: "25:61:00" }, "2024-03-09T00:00:00.000Z"],
  [{ Date: "2024.??.??" }, undefined],
  [{ Date: "2024.00.00" }, undefined],
  [{ Date: "2023.02.30" }, undefined],
])("a game with the tags %o started at %s", (tags, started) => {
  expect(imported(pgn("1. e4 1-0", tags)).logs[0].header.started).toBe(started);
});

test("a name is one player however its accents are encoded", () => {
  const { logs } = imported(pgn("1. e4 1-0") + pgn("1. d4 1-0").normalize("NFD"));
  expect(logs.map(({ header }) => header.agents[1].name)).toEqual(["Béla", "Béla"]);
});

const movesOf = ({ lines }) => lines.filter(({ type }) => type === "move");
const MATE = "1. f3 e5 2. g4 Qh4# 0-1";
const SHUFFLE = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8";

test.each([
  [MATE, {}, "Winner: seat 1 (checkmate)"],
  ["1. e4 e5 1-0", {}, "Winner: seat 0 (seat 1 resigned)"],
  ["1. e4 0-1", { Termination: "Time forfeit" }, "Winner: seat 1 (seat 0 ran out of time)"],
  ["1. e4 e5 1-0", { Termination: "Adams won on time" }, "(seat 1 ran out of time)"],
  ["1. e4 e5 1/2-1/2", {}, "Match over (a draw was declared). Scores: 0.5, 0.5"],
  ["1-0", {}, "Winner: seat 0"],
  ["1. e4 e5 0–1", { Result: "0–1" }, "Winner: seat 1"],
  [`${SHUFFLE} 1/2-1/2`, {}, "(threefold repetition)"],
  [`${SHUFFLE} 1-0`, {}, "Winner: seat 0 (seat 1 resigned)"],
  [`${SHUFFLE} 5. f3 e5 6. g4 Qh4# 0-1`, {}, "Winner: seat 1 (checkmate)"],
  ["90... Kd7 91. Ra2 Kd6 1-0", { FEN: "4k3/8/8/8/8/8/8/R3K3 b - - 99 90" }, "seat 1 resigned"],
  ["1. Kxe2 Kd7 ½-½", { FEN: "4k3/8/8/8/8/8/4p3/4K3 w - - 0 1" }, "a draw was declared"],
])("%s %o ends as it was recorded, and verifies", async (moves, tags, ending) => {
  const { out, report, logs } = imported(pgn(moves, tags));
  expect(report).toMatchObject({ imported: 1, failed: [] });
  expect(describeResult(logs[0].lines.at(-1))).toContain(ending);
  const verdicts = [];
  for await (const verdict of await verifyPath(out)) verdicts.push(verdict.status);
  expect(verdicts).toEqual(["verified"]);
  const again = imported(toPgn(logs[0])).logs[0];
  expect(again.lines.at(-1)).toEqual(logs[0].lines.at(-1));
});

test("comments become notes, and variations and glyphs are counted", () => {
  const moves = `{Start} 1.e4! {Best [%clk 0:03:00] by
test} $1 1...d5 (1...e5 {a ) here} 2.Nf3 (2.f4 1-0) Nc6) 2 e5 f5 ; (risky
3.exf6 e.p. +- Nxf6?! *`;
  const { report, logs } = imported(`% a note\n${pgn(moves, { Site: 'The \\"Crown\\"' })}`);
  expect(report).toMatchObject({ unfinished: 1, annotations_left_out: 6, failed: [] });
  expect(logs[0].header.imported.Site).toBe('The "Crown"');
  expect(movesOf(logs[0]).map(({ move, note }) => (note ? `${move} ${note}` : move))).toEqual([
    "e4 Best by test",
    "d5",
    "e5",
    "f5 (risky",
    "exf6",
    "Nxf6",
  ]);
});

test.each([
  ["1. e4 e5\n2. Ke3 1-0", {}, 12, '"Ke3" is refused'],
  ["1. e4 -- 2. d4 1-0", {}, 11, '"--" is refused'],
  ["1. e4 {open e5 1-0", {}, 11, "comment is never closed"],
  ["1. e4 (1. d4 e5 1-0", {}, 7, "variation is never closed"],
  ["1. e4 ) e5 1-0", {}, 11, "closes no variation"],
  ["1. f3 e5 2. g4 Qh4# 1-0", {}, 7, "ends in checkmate"],
  ["1. f3 e5 2. g4 Qh4# 3. a3 0-1", {}, 11, "follows checkmate"],
  ["1. e4 e5", { Result: "1-0" }, 7, "break off"],
  ["1. e4 e5 0-1", { Result: "1-0" }, 7, "Result tag"],
  ["1. e4 1-0", { Variant: "Atomic" }, 7, "Atomic"],
  ["1. e4 1-0", { FEN: "8/8 w" }, 7, "fen"],
  ["1. e4 1-0", { Site: "two\nlines" }, 10, "a tag must read"],
])("the bad game %s %o is named with its line, and spoils no other", (moves, tags, line, cause) => {
  const { report } = imported(pgn(MATE) + pgn(moves, tags) + pgn("1. d4 1-0"));
  expect(report.imported).toBe(2);
  expect(report.failed[0]).toEqual({ game: 2, line, message: expect.stringContaining(cause) });
});

test("a byte order mark and CRLF change nothing, nor does importing again", () => {
  const text = pgn(MATE) + pgn(MATE) + pgn("1. e4 {one\ntwo} *");
  const clean = imported(text);
  expect(imported(`\uFEFF${text.replaceAll("\n", "\r\n")}`).logs).toEqual(clean.logs);
  const index = readFileSync(join(clean.out, "index.jsonl"), "utf8");
  expect(importPgn(clean.file, clean.out)).toMatchObject({ imported: 0, existing: 3 });
  expect(readFileSync(join(clean.out, "index.jsonl"), "utf8")).toBe(index);
});

test("games from different positions are rated in one table, at an unknown cost", () => {
  const FEN = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
  const { out } = imported(pgn(MATE) + pgn("1. Ra2 1-0", { FEN }) + pgn(`${SHUFFLE} 1-0`));
  const standings = [{ unmetered: true }, { unmetered: true }];
  expect(reportRuns([out]).games).toMatchObject([{ game: "chess", matches: 3, standings }]);
});

test("a comment is the reasoning for a player's worst move", () => {
  const { out, logs } = imported(pgn("1. f3 {Solid} e5 2. g4 {Gains space} Qh4# 0-1"));
  const moves = movesOf(logs[0]).map(({ seat, turn, move }) => {
    const loss = { f3: 0.1, g4: 0.4 }[move] ?? 0;
    return { seat, turn, move, grade: { loss, best: "e4", blunder: loss > 0.15 } };
  });
  const grades = new Map([[logs[0].header.id, { moves }]]);
  expect(worstMoves(readResults(out), 3, grades)).toMatchObject([
    { agent: "Adams, A", move: "g4", turn: 2, loss: 0.4, reasoning: "Gains space" },
  ]);
});

test("a file with no game is refused", () => {
  expect(() => imported("\n")).toThrow("holds no game");
});

test("a game with no result is reported as such, and not as a crash", () => {
  const { out } = imported(pgn(MATE) + pgn("1. e4 e5 *"));
  expect(reportRuns([out]).missing).toMatchObject([{ cause: "imported", matches: 1 }]);
});

test("an agreed draw is nobody's resignation in a table, a report or training data", () => {
  const { out } = imported(pgn("1. e4 e5 1/2-1/2") + pgn("1. d4 d5 1-0"));
  const [head, ...rows] = [...exportCsv(out)]
    .join("")
    .replaceAll('"Adams, A"', "A")
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  const cells = rows.map((row) => `${row[head.indexOf("score")]} ${row[head.indexOf("forfeit")]}`);
  expect(cells.sort()).toEqual(["0 resigned", "0.5 ", "0.5 ", "1 "]);
  const drew = { draws: 1, forfeits: 0 };
  expect(reportRuns([out]).standings).toMatchObject([drew, drew]);
  const examples = [...exportTraining(out)].join("").trim().split("\n").map(JSON.parse);
  const { outcome } = examples.find(({ move }) => move === "e4");
  expect(outcome).toMatchObject({ score: 0.5, reason: "played" });
});
