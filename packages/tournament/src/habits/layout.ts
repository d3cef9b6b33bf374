import type { Estimate } from "@tiltyard/stats";
import type { Section } from "../sections.ts";
import { listed, plural, whole, withInterval } from "../wording.ts";
import type { AgentHabits, HabitSummary } from "./summary.ts";

/** More would not be read. The JSON holds every pair. */
const MAX_CLAUSES = 3;

interface Row {
  agent: string;
  habits?: AgentHabits;
}

function title(habit: string): string {
  return habit.charAt(0).toUpperCase() + habit.slice(1).replaceAll("_", " ");
}

function shown({ mean, low, high }: Estimate, share: boolean): string {
  if (!share) return withInterval({ mean, low, high });
  const points = (value: number) => (100 * value).toFixed(value > 0 && value < 0.1 ? 1 : 0);
  const interval = low === null || high === null ? "" : ` (${points(low)} to ${points(high)})`;
  return `${points(mean)}%${interval}`;
}

/** One for each habit in which some agents differ. */
function sentences(rows: readonly Row[], { counted, differences }: HabitSummary): string[] {
  return Object.entries(counted).flatMap(([name, { share }]) => {
    const pairs = differences.filter(({ habit }) => habit === name);
    const named = (agent: string) => {
      const mean = rows.find((row) => row.agent === agent)?.habits?.[name]?.mean ?? 0;
      return `${agent} (${shown({ mean, low: null, high: null }, share)})`;
    };
    const highers = [...new Set(pairs.map(({ higher }) => higher))];
    const clauses = highers.slice(0, MAX_CLAUSES).map((agent) => {
      const below = pairs.filter(({ higher }) => higher === agent).map(({ lower }) => named(lower));
      return `${named(agent)} is above ${listed(below)}`;
    });
    const rest = pairs.filter(({ higher }) => highers.indexOf(higher) >= MAX_CLAUSES).length;
    if (rest > 0) clauses.push(`and ${plural(rest, "more pair")}`);
    return pairs.length > 0
      ? `They differ in ${title(name).toLowerCase()}: ${clauses.join("; ")}.`
      : [];
  });
}

/** None for a game that has no habits. */
export function habitsSection(
  game: string,
  rows: readonly Row[],
  summary: HabitSummary | undefined,
): Section[] {
  if (!summary) return [];
  const { matches, sampled_from, skipped } = summary;
  const seen = Object.entries(summary.counted).filter(([name]) =>
    rows.some(({ habits }) => habits?.[name]),
  );
  const fault = skipped && `Not counted: ${plural(skipped.matches, "match")}. ${skipped.reason}`;
  if (seen.length === 0) return fault ? [{ title: `How they play ${game}`, notes: [fault] }] : [];
  const columns = seen.map(([name, { share }]) => ({
    heading: title(name),
    cells: rows.map(({ habits }) => (habits?.[name] ? shown(habits[name], share) : "-")),
  }));
  const found = sentences(rows, summary);
  const notes = [
    ...(found.length > 0 || rows.length < 2
      ? found
      : ["No habit differs by more than chance could explain."]),
    ...seen.map(([name, { meaning }]) => `${title(name)}: ${meaning}.`),
    sampled_from &&
      `Counted in a random sample, for speed: ${whole(matches)} of ${plural(sampled_from, "match")}.`,
    fault,
  ];
  return [
    {
      title: `How they play ${game}, with 95% intervals`,
      columns: [
        { heading: "Agent", left: true, cells: rows.map(({ agent }) => agent) },
        ...columns,
      ],
      notes: notes.filter((note) => typeof note === "string"),
    },
  ];
}
