import { type Run, readAbsences } from "@tiltyard/store";
import { matchesOf } from "../round.ts";
import { schedule } from "../schedule/formats.ts";
import type { Stage } from "../schedule/schedule.ts";
import { plannedEntries, settingsOf } from "../schedule/settings.ts";
import type { Section } from "../sections.ts";
import type { Standings } from "../standings/standings.ts";

export interface Staged {
  /** Of a Swiss or knockout tournament: who met whom. */
  stages?: readonly Stage[];
  /** Of a knockout that was played to its end, unless each agent earns for itself. */
  winner?: string;
}

/** Of a knockout that was played to its end. */
export function knockoutWinner(stages: readonly Stage[], report: Standings): string | undefined {
  if (report.games.every(({ scoring }) => scoring === "value")) return;
  const first = stages.at(-1)?.tables[0]?.[0];
  // Seeding may separate two who played, but does not make a winner of one who was broken or away.
  const row = report.standings.find(({ agent }) => agent === first?.agent);
  const broken = row !== undefined && row.forfeits > 0 && row.forfeits >= row.matches;
  return first?.points && !broken ? first.agent : undefined;
}

/** The stages that a run's stored matches decide. */
export function storedStages(run: Run, report: Standings): Staged {
  const { plan } = run;
  if (plan.kind !== "tournament") return {};
  const { format } = settingsOf(plan);
  if (format !== "swiss" && format !== "knockout") return {};
  const source = schedule(format, plannedEntries(plan));
  const finished = new Map(run.matches.map((match) => [match.id, match]));
  const absences = readAbsences(run.path);
  for (let round = source.next(); round; round = source.next()) {
    const ids = matchesOf(plan, round).map(({ id }) => id);
    const unplayed = ids.filter((id) => !finished.has(id));
    if (!unplayed.every((id) => absences.has(id))) return { stages: source.stages };
    const absent = absences.get(unplayed[0] ?? "")?.absent;
    source.report({ round, matches: ids.flatMap((id) => finished.get(id) ?? []), absent });
  }
  const winner = format === "knockout" ? knockoutWinner(source.stages, report) : undefined;
  return { stages: source.stages, winner };
}

export function stageLines({ stages = [], winner }: Staged): string[] {
  const lines = stages.flatMap((stage, index) => [
    `Stage ${index + 1}`,
    ...tableLines(stage).map((line) => `  ${line}`),
  ]);
  return winner ? [...lines, `Winner: ${winner}${tieBreakOf(stages)}`] : lines;
}

export function stageSections({ stages = [] }: Staged): Section[] {
  return stages.map((stage, index) => ({ title: `Stage ${index + 1}`, notes: tableLines(stage) }));
}

/** A clause to follow the winner's name, if the final was level. */
export function tieBreakOf(stages: readonly Stage[]): string {
  const [first, second] = stages.at(-1)?.tables[0] ?? [];
  return first?.points === second?.points ? ", on score or seeding after level points" : "";
}

function tableLines({ tables }: Stage): string[] {
  return tables.map((table) => {
    const scores = table.map(({ agent, points }) => `${agent} ${Number(points.toFixed(2))}`);
    return table.length > 1 ? scores.join(", ") : `${table[0]?.agent} has a bye`;
  });
}
