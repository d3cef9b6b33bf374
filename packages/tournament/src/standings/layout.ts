import { oneLine } from "@tiltyard/engine";
import type { Estimate } from "@tiltyard/stats";
import { habitsSection } from "../habits/layout.ts";
import { type Column, markdownOf, type Section, textOf } from "../sections.ts";
import { dollars, figure, percent, plural, whole, withInterval } from "../wording.ts";
import { isOnScale, placesOf } from "./headline.ts";
import type { GameTable, Standing, Standings, Table, Usage, WinDrawLoss } from "./standings.ts";
import { costPerMove } from "./usage.ts";

const NOTHING = "-";

/** A wider matrix fits no screen. The JSON holds every pair. */
export const MAX_MATRIX_SIZE = 12;

type Cell<Row> = (row: Row) => string | null | undefined;

function column<Row>(rows: readonly Row[], heading: string, cell: Cell<Row>): Column[] {
  const cells = rows.map(cell);
  // A column with nothing in it is left out.
  return cells.some(Boolean) ? [{ heading, cells: cells.map((text) => text || NOTHING) }] : [];
}

function namesOf(rows: readonly Standing[]): Column[] {
  return [
    { heading: "#", cells: rows.map(({ rank }) => String(rank ?? NOTHING)) },
    { heading: "Agent", left: true, cells: rows.map(({ agent }) => agent) },
  ];
}

function record({ wins, draws, losses }: WinDrawLoss): string {
  return `${wins}-${draws}-${losses}`;
}

function elo(rating: number): string {
  return String(Math.round(rating));
}

/** An anchor has none, since the others are measured from it. */
function eloInterval({ low, high }: Standing): string {
  return low === high ? "fixed" : `${elo(low)} to ${elo(high)}`;
}

type Bill = Pick<Usage, "cost_usd" | "unknown_price" | "unmetered">;

/** A cost that is not known is never shown as $0. */
export function billOf({ cost_usd, unknown_price, unmetered }: Bill): string {
  const metered = unknown_price ? `unknown, at most ${dollars(cost_usd)}` : dollars(cost_usd);
  if (!unmetered) return metered;
  return cost_usd > 0
    ? `${metered}, plus what unmetered agents spent`
    : "unknown, because an agent is unmetered";
}

/** Explains why a total can be higher than the provider's bill. */
export function abandonedNotes({ abandoned_usd }: Pick<Usage, "abandoned_usd">): string[] {
  if (!abandoned_usd) return [];
  return [
    `The cost includes ${dollars(abandoned_usd)} for calls that were cut off. They are counted at their maximum cost, so the provider's bill may be lower.`,
  ];
}

function ratingColumns(
  { standings: rows, scale }: Table & Pick<GameTable, "scale">,
  scoring?: GameTable["scoring"],
): Column[] {
  const rated = (heading: string, cell: Cell<Standing>) =>
    column(rows, heading, (row) => (row.seeds > 0 ? cell(row) : null));
  const mean = (estimate: Estimate | undefined) => estimate && withInterval(estimate);
  const groups = new Set(rows.filter(({ seeds }) => seeds > 0).map(({ group }) => group));
  const scored = scoring !== "outcome" || rows.some(({ corrected }) => corrected);
  const byRating = scoring !== "value" || scale !== undefined;
  return [
    ...namesOf(rows),
    ...(groups.size > 1 ? rated("Group", ({ group }) => String(group)) : []),
    ...(byRating ? rated("Rating", ({ rating, fixed }) => elo(rating) + (fixed ? "*" : "")) : []),
    ...(byRating ? rated("95% interval", eloInterval) : []),
    ...(scored ? rated("Adjusted mean (95%)", ({ adjusted }) => mean(adjusted)) : []),
    ...(scored
      ? rated("Mean score", ({ score }) => mean(score && { ...score, low: null, high: null }))
      : []),
    ...column(rows, "Matches", ({ matches }) => whole(matches)),
    ...column(rows, "Missing", ({ missing }) => (missing > 0 ? whole(missing) : null)),
    ...rated("W-D-L", (row) => (row.wins + row.draws + row.losses > 0 ? record(row) : null)),
    ...rated(scale ? "Beats next" : "Above next", ({ better_than_next: better }) =>
      better === null ? null : percent(better),
    ),
  ];
}

/** What a rating on a fixed scale is of. */
function scaleNotes({ scale, standings }: GameTable): string[] {
  if (!scale) return [];
  const rated = standings.filter(({ fixed, seeds }) => !fixed && seeds > 0);
  return [
    `A rating is strength against the reference bots (*), whose ratings are fixed: bot:random is 0 on this scale, version ${scale}.`,
    ...(rated.length > 1
      ? [
          'It does not show which of two agents would beat the other. "tiltyard tournament" does, by having them play.',
        ]
      : []),
    ...(standings.some(({ better_than_next: better }) => better !== null)
      ? ['"Beats next" rests only on matches against the row below.']
      : []),
  ];
}

const PAYOFF_ORDER =
  "Ratings and the order go by who finishes a match ahead. The adjusted mean shows who earns the most.";

function gameSection(table: GameTable): Section {
  const figures = Object.entries(table.figures).map(
    ([name, mean]) => `${name.replaceAll("_", " ")} ${figure(mean)}`,
  );
  const means = figures.length > 0 ? [`Means for a match: ${figures.join(", ")}.`] : [];
  const order = table.scoring === "payoff" ? [PAYOFF_ORDER] : [];
  return {
    title: `${table.game}: ${plural(table.matches, "match")}`,
    columns: ratingColumns(table, table.scoring),
    notes: [...scaleNotes(table), ...order, ...table.notes, ...means],
  };
}

function rolesSection({ game, scoring, standings, roles, sides = [] }: GameTable): Section[] {
  if (!roles) return [];
  const columns = [...new Set(roles.map(({ role }) => role))].sort().flatMap((role) =>
    column(standings, role, ({ agent }) => {
      const held = roles.find((one) => one.agent === agent && one.role === role);
      return held && `${withInterval(held.score)} in ${whole(held.seats)}`;
    }),
  );
  const means = sides.map(({ team, score }) => `${team} ${withInterval(score)}`).join(", ");
  const measure = scoring === "outcome" ? "share of wins" : "mean score";
  return [
    {
      title: `${game} by role: ${measure} (95%) in so many seats`,
      columns: [...namesOf(standings), ...columns],
      notes: means ? [`By side: ${means}.`] : [],
    },
  ];
}

function byGameSection({ standings, games, by_game }: Standings): Section[] {
  if (by_game.length === 0) return [];
  const columns = games.flatMap((table) => {
    const [{ game }, places] = [table, placesOf(table)];
    return column(by_game, game, (row) => {
      const result = Object.hasOwn(row.games, game) ? row.games[game] : undefined;
      if (!result) return null;
      const { rating, adjusted } = result;
      const place = places.get(row.agent) ?? NOTHING;
      return `${adjusted ? `mean ${figure(adjusted.mean)}` : elo(rating)} (${place})`;
    });
  });
  return [
    {
      title: "By game: rating (rank, with = for a tie)",
      columns: [...namesOf(standings), ...columns],
      notes: ["The overall rating weighs an agent's games equally, however often each was played."],
    },
  ];
}

function matrixSection({ standings, head_to_head }: Table): Section[] {
  const rows = standings.slice(0, MAX_MATRIX_SIZE);
  // With two agents it would only repeat their records.
  if (rows.length < 3 || head_to_head.length === 0) return [];
  const columns = rows.flatMap((opponent) => {
    const met = head_to_head.filter((pair) => pair.opponent === opponent.agent);
    return column(rows, `v ${opponent.rank ?? opponent.agent}`, ({ agent }) => {
      const pair = met.find((pair) => pair.agent === agent);
      return pair && record(pair);
    });
  });
  const among = rows.length < standings.length ? `, among the first ${rows.length}` : "";
  return [{ title: `Head to head (W-D-L)${among}`, columns: [...namesOf(rows), ...columns] }];
}

/** None when there is nothing to tell. */
export function usageColumns(rows: readonly Usage[]): Column[] {
  const costs = [
    ...column(rows, "Tokens in/out", (row) =>
      row.calls > 0 ? `${whole(row.input_tokens)}/${whole(row.output_tokens)}` : null,
    ),
    ...column(rows, "Cost", (row) =>
      row.unmetered ? "unmetered" : row.calls ? billOf(row) : null,
    ),
    ...column(rows, "$/move", (row) =>
      row.cost_usd > 0 && row.moves > 0 && !row.unknown_price ? figure(costPerMove(row)) : null,
    ),
    ...column(rows, "s/move", ({ seconds_per_move: seconds }) =>
      seconds === null ? null : figure(seconds),
    ),
  ];
  if (costs.length === 0 && rows.every(isFaultless)) return [];
  return [
    ...column(rows, "Illegal", ({ illegal }) => whole(illegal)),
    ...column(rows, "Forfeits", ({ forfeits }) => whole(forfeits)),
    ...costs,
  ];
}

function isFaultless({ illegal, forfeits }: Usage): boolean {
  return illegal + forfeits === 0;
}

function usageSection({ standings: rows }: Table): Section[] {
  const usage = usageColumns(rows);
  if (usage.length === 0) return [];
  const anyForfeit = rows.some(({ forfeits }) => forfeits > 0);
  const without = column(rows, "Rating, no forfeits", ({ rating_without_forfeits: rating }) =>
    anyForfeit && rating !== null ? elo(rating) : null,
  );
  return [{ title: "Faults and costs", columns: [...namesOf(rows), ...usage, ...without] }];
}

export function totalsSection(report: Standings): Section {
  const { matches, moves, unrated, not_begun, missing, anchor, by, standings } = report;
  const clean = matches > 0 && standings.every(isFaultless);
  const bill = billOf(report);
  const notes = [
    `${plural(matches, "match")}, ${plural(moves, "move")}. Cost: ${bill}.` +
      (clean ? " No illegal attempt and no forfeit." : ""),
    ...abandonedNotes(report),
    unrated > 0 && `Not rated until their rounds are complete: ${plural(unrated, "match")}.`,
    not_begun > 0 &&
      `Left to play, since the run has not reached its end: ${plural(not_begun, "match")}.`,
    ...missing.flatMap(({ message }) =>
      message ? `A match stopped: ${oneLine(message, 300)}` : [],
    ),
    anchor !== null && `${anchor} is fixed at 1500, and each interval is of the gap to it.`,
    by !== null && `Pooled by ${by}. Matches inside one pool are not rated.`,
  ];
  return { notes: notes.filter((note) => note !== false) };
}

/** The overall ratings alone. */
export function overallSection(report: Standings): Section {
  const [game, ...others] = report.games;
  if (game && others.length === 0) return gameSection(game);
  const mean = isOnScale(report)
    ? ["Each rating is the mean of the agent's ratings against each game's reference bots."]
    : [];
  return { title: "Overall", columns: ratingColumns(report), notes: [...mean, ...report.notes] };
}

function habitsOf({ game, standings, habit_summary }: GameTable): Section[] {
  return habitsSection(game, standings, habit_summary);
}

/** The sections that belong to one game's table or, with none, on the overall table. */
export function tableSections(report: Standings, game?: GameTable) {
  const games = game ? [game] : report.games;
  return {
    ranking: game ? gameSection(game) : overallSection(report),
    details: [
      ...(game ? [] : byGameSection(report)),
      ...games.flatMap(rolesSection),
      ...games.flatMap(habitsOf),
    ],
    usage: usageSection(game ?? report),
  };
}

export function standingsSections(report: Standings): Section[] {
  return [
    ...report.games.flatMap((game) => [gameSection(game), ...rolesSection(game)]),
    ...(report.games.length === 1 ? [] : [overallSection(report), ...byGameSection(report)]),
    ...matrixSection(report),
    ...report.games.flatMap(habitsOf),
    ...usageSection(report),
    totalsSection(report),
  ];
}

export function standingsMarkdown(report: Standings): string {
  return markdownOf(standingsSections(report));
}

export function standingsText(report: Standings): string {
  return textOf(standingsSections(report));
}
