import { describeMove, plural, type Section } from "@tiltyard/tournament";
import type { GradeReport } from "./grade.ts";
import type { ReportedGrades } from "./report.ts";
import type { AgentGrades, GameGrades, Interval } from "./tally.ts";

const figure = (loss: number) => String(Number(loss.toFixed(3)));
const percent = (rate: number) => `${(100 * rate).toFixed(1)}%`;

function movesSection(moves: NonNullable<GradeReport["moves"]>, unit = ""): Section {
  const marks = moves.map(({ grade }) =>
    grade ? [grade.blunder && "blunder", grade.estimate && "estimate"] : ["ungraded"],
  );
  const losses = moves.map(({ grade }) => (grade ? figure(grade.loss) : "-"));
  return {
    columns: [
      { heading: "No.", left: true, cells: moves.map(({ number }) => number) },
      { heading: "Seat", cells: moves.map(({ seat }) => String(seat)) },
      { heading: "Agent", left: true, cells: moves.map(({ agent }) => agent) },
      { heading: "Move", left: true, cells: moves.map(({ move }) => move) },
      { heading: `Loss (${unit})`, cells: losses },
      {
        heading: "Best",
        left: true,
        cells: moves.map(({ grade }) => (grade?.loss ? grade.best : "")),
      },
      { heading: "", left: true, cells: marks.map((words) => words.filter(Boolean).join(", ")) },
    ],
  };
}

function gameSection({ game, basis, unit, matches, agents }: GameGrades, prefix = ""): Section {
  const column = (heading: string, cell: (row: AgentGrades) => string | number) => ({
    heading,
    cells: agents.map((row) => String(cell(row))),
  });
  function rate(heading: string, key: "blunder_rate" | "mean_loss", show: typeof figure) {
    const range = (ends: Interval) => (ends ? `${show(ends.low)} to ${show(ends.high)}` : "-");
    const intervals = column("95% interval", (row) => range(row[`${key}_interval`]));
    return [
      column(heading, (row) => (row[key] === null ? "-" : show(row[key]))),
      ...(agents.some((row) => row[`${key}_interval`]) ? [intervals] : []),
    ];
  }
  const ungraded = column("Ungraded", ({ moves, graded }) => moves - graded);
  return {
    title: `${prefix}${game}, ${plural(matches, "match")}: ${basis}`,
    columns: [
      { ...column("Agent", ({ agent }) => agent), left: true },
      column("Graded", ({ graded }) => graded),
      column("Estimated", ({ estimated }) => estimated),
      ...(agents.some(({ moves, graded }) => moves > graded) ? [ungraded] : []),
      column("Blunders", ({ blunders }) => blunders),
      ...rate("Blunder rate", "blunder_rate", percent),
      ...rate(`Mean loss (${unit})`, "mean_loss", figure),
    ],
  };
}

/** What `grade` prints. */
export function gradeSections({ moves, games, skipped, file }: GradeReport): Section[] {
  const notes = skipped.map((game) => `Skipped ${game}: no judge grades its moves.`);
  if (games.some(({ unit }) => unit === "wins")) {
    notes.push("A loss of 1 win turns a sure win into a sure defeat, and 0.5 into a draw.");
  }
  if (games.length > 0) notes.push(`Grades: ${file}`);
  const each = moves ? [movesSection(moves, games[0]?.unit)] : [];
  return [...each, ...games.map((game) => gameSection(game)), { notes }];
}

/** The grades in `report`. Folders are named if there are several. */
export function reportedGradeSections(
  grades: readonly ReportedGrades[],
  named: boolean,
): Section[] {
  return grades.flatMap((table) => {
    const { folder, ungraded_matches, agents, worst_moves, unit } = table;
    const notes = ["Grades explain play. No rating rests on them."];
    if (ungraded_matches > 0) {
      notes.push(`Matches left out: ${ungraded_matches}. Run grade on ${folder} to add them.`);
    }
    const worst = agents.flatMap(({ agent }) => worst_moves.filter((one) => one.agent === agent));
    return [
      { ...gameSection(table, named ? `Grades in ${folder} of ` : "Grades of "), notes },
      ...(worst.length > 0
        ? [
            {
              title: `Worst moves in ${table.game}`,
              notes: worst.map((one) => describeMove(one, unit)),
            },
          ]
        : []),
    ];
  });
}
