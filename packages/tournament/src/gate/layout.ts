import { severalModels } from "@tiltyard/engine";
import { habitsSection } from "../habits/layout.ts";
import { describeMove } from "../results/worst-moves.ts";
import { type Column, markdownOf, type Section } from "../sections.ts";
import { abandonedNotes, billOf, usageColumns } from "../standings/layout.ts";
import { dollars, figure, listed, plural, whole, withInterval } from "../wording.ts";
import { type GameVerdict, type GateReport, SIDES } from "./verdict.ts";

export function remainingNote({ more }: GameVerdict): string | undefined {
  if (!more) return undefined;
  const cost = more.cost_usd > 0 ? `, ${dollars(more.cost_usd)}` : "";
  const rounds = plural(more.rounds, "more round");
  return `A verdict would take about ${rounds} (${plural(more.matches, "match")}${cost}).`;
}

function repeatsOf({ repeats }: GameVerdict): string | undefined {
  if (repeats === 0) return undefined;
  return `${plural(repeats, "round")} only repeated earlier matches, which count once.`;
}

function gamesSection(report: GateReport): Section {
  const { games, verdict, expect, candidate, baseline, opponents } = report;
  const column = (heading: string, cell: (game: GameVerdict) => string, left = false): Column => ({
    heading,
    left,
    cells: games.map(cell),
  });
  const withLuck = column("With luck", ({ raw_difference: mean }) =>
    mean === null ? "-" : withInterval({ mean, low: null, high: null }),
  );
  const against = opponents.length > 0 ? `, both against ${listed(opponents)}` : "";
  return {
    title: `Candidate ${candidate}, baseline ${baseline}${against}`,
    columns: [
      column("Game", ({ game }) => game, true),
      column("Verdict", ({ verdict }) => verdict, true),
      column("Margin", ({ margin }) => figure(margin)),
      column("Difference (90%)", ({ difference }) => (difference ? withInterval(difference) : "-")),
      ...(games.some((game) => game.raw_difference !== null) ? [withLuck] : []),
      column("Rounds", ({ rounds }) => whole(rounds)),
      column("Matches", ({ matches }) => whole(matches)),
    ],
    notes: [
      `Difference: the candidate's mean score per match, minus what the baseline would score against the same opponent. Margin: the ${expect === "better" ? "gain to look for" : "drop that counts as worse"}.`,
      ...games.flatMap((game) =>
        [repeatsOf(game), verdict === "inconclusive" && remainingNote(game)].flatMap((note) =>
          note ? `${game.game}: ${note}` : [],
        ),
      ),
    ],
  };
}

function usageSection({ games }: GateReport): Section[] {
  const rows = games.flatMap((game) =>
    SIDES.map((side) => ({ game: game.game, side, ...game[side] })),
  );
  const usage = usageColumns(rows);
  if (usage.length === 0) return [];
  const names = [
    { heading: "Game", left: true, cells: rows.map(({ game }) => game) },
    { heading: "Agent", left: true, cells: rows.map(({ side }) => side) },
  ];
  const notes = rows.flatMap(({ game, side, served_by }) =>
    served_by ? severalModels(`In ${game}, the ${side}`, served_by) : [],
  );
  return [{ title: "Faults and costs", columns: [...names, ...usage], notes }];
}

function habitsOf(game: GameVerdict): Section[] {
  const rows = SIDES.map((side) => ({ agent: side, habits: game[side].habits }));
  return habitsSection(game.game, rows, game.habit_summary);
}

function worstMovesOf({ game, worst_moves: worst, not_graded }: GameVerdict): string[] {
  const lines = worst?.moves.map((move) => describeMove(move, worst.unit)) ?? not_graded ?? [];
  return [lines].flat().map((line) => `${game}: ${line}`);
}

export function worstOf({ game, worst }: GameVerdict): string[] {
  return worst.map(({ log, command = log, round, seat, score, corrected, forfeit }) => {
    const luckless =
      figure(corrected) === figure(score) ? "" : ` (${figure(corrected)} without luck)`;
    const how = forfeit
      ? `forfeit (${forfeit.replace("_", " ")})`
      : `score ${figure(score)}${luckless}`;
    return `${game} round ${round}, seat ${seat}, ${how}: ${command}`;
  });
}

export function gateSections(report: GateReport): Section[] {
  const { verdict, reason, games, matches, reused, run } = report;
  const failing = games.filter((game) => ["regression", "not_better"].includes(game.verdict));
  const shown = failing.length > 0 ? failing : games;
  const [worst, moves] = [shown.flatMap(worstOf), shown.flatMap(worstMovesOf)];
  const stored = reused > 0 ? `, ${whole(reused)} of them from the stored run` : "";
  const spend = `${plural(matches, "match")}${stored}. Cost: ${billOf(report)}.`;
  const missing = `Not counted (unfinished, or played after the last round tested): ${plural(report.left_out, "match")}.`;
  const isOverridden = verdict === "inconclusive" && report.stopped?.cause !== "interrupted";
  const override =
    isOverridden && report.inconclusive
      ? [`This counts as a ${report.inconclusive}, as --inconclusive asks.`]
      : [];
  const notes = [
    reason,
    ...override,
    spend,
    ...abandonedNotes(report),
    ...(report.left_out > 0 ? [missing] : []),
  ];
  return [
    gamesSection(report),
    ...usageSection(report),
    ...games.flatMap(habitsOf),
    ...(worst.length > 0 ? [{ title: "The candidate's worst matches", notes: worst }] : []),
    ...(moves.length > 0 ? [{ title: "The candidate's worst moves in them", notes: moves }] : []),
    { title: `Verdict: ${verdict}`, notes: [...notes, ...(run ? [`Run: ${run}`] : [])] },
  ];
}

/** The verdict comes first here, and last in a terminal, where each is read first. */
export function gateMarkdown(report: GateReport): string {
  const sections = gateSections(report);
  return markdownOf([...sections.slice(-1), ...sections.slice(0, -1)]);
}
