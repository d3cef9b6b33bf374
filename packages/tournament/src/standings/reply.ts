// Standings for `get_standings`, whose caller is often a model that pays for each token.
import { MAX_MATRIX_SIZE } from "./layout.ts";
import type { Standing, Standings, Table } from "./standings.ts";

/** Rows past this many have only their rating and record. */
const MAX_FULL_ROWS = 32;

function briefRow(row: Standing) {
  const { agent, rank, rating, low, high, group, matches, wins, draws, losses, adjusted } = row;
  return { agent, rank, rating, low, high, group, matches, wins, draws, losses, adjusted };
}

function briefTable<Whole extends Table>(table: Whole) {
  const { standings, head_to_head, notes } = table;
  if (standings.length <= MAX_MATRIX_SIZE) return table;
  const leaders = new Set(standings.slice(0, MAX_MATRIX_SIZE).map(({ agent }) => agent));
  const shortened =
    standings.length > MAX_FULL_ROWS ? `, and rows past ${MAX_FULL_ROWS} are shortened` : "";
  const note = `head_to_head is of the first ${MAX_MATRIX_SIZE} agents${shortened}. The resource tiltyard://standings has everything.`;
  return {
    ...table,
    standings: standings.map((row, place) => (place < MAX_FULL_ROWS ? row : briefRow(row))),
    head_to_head: head_to_head.filter(
      ({ agent, opponent }) => leaders.has(agent) && leaders.has(opponent),
    ),
    notes: [...notes, note],
  };
}

/** Every agent's rating, without the details that grow faster or matter least. */
export function briefStandings(report: Standings): Record<string, unknown> {
  return { ...briefTable(report), games: report.games.map(briefTable) };
}
