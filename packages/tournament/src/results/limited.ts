// Standings under an arena's limits on what its callers can do for one another.
import { cached } from "@tiltyard/engine";
import type { IndexEntry } from "@tiltyard/store";
import { acrossGames } from "../standings/across-games.ts";
import type { MissingMatch } from "../standings/missing.ts";
import type { Standing, Standings, Table } from "../standings/standings.ts";
import { Tally, type TallyOptions } from "../standings/tally.ts";
import { Callers, PAIR_LIMIT } from "./callers.ts";

const LIMITED = `In ratings and adjusted means, though not in the records, the matches between two callers weigh as ${PAIR_LIMIT} at most. So do all of a caller's wins over callers that have shown no strength, and its walkovers weigh as 1.`;

function eachTable(
  standings: Standings,
  change: (table: Table, game?: number) => Partial<Table>,
): Standings {
  const games = standings.games.map((table, game) => ({ ...table, ...change(table, game) }));
  // With one game, the overall table is that game's.
  const overall = { ...standings, ...change(standings, games.length === 1 ? 0 : undefined) };
  const by_game = games.length > 1 ? acrossGames(overall.standings, games) : [];
  return { ...overall, games, by_game };
}

/** The estimates and order of the matches that count, with the records of all. */
function withRecords(limited: Table, all: Table): Partial<Table> {
  const records = new Map(all.standings.map((row) => [row.agent, row]));
  const standings = limited.standings.map((row): Standing => {
    const { matches, wins, draws, losses, score, corrected } = records.get(row.agent) ?? row;
    const means = { ...(score && { score }), ...(corrected && { corrected }) };
    return { ...row, matches, wins, draws, losses, ...means };
  });
  return { standings, head_to_head: all.head_to_head, notes: [...limited.notes, LIMITED] };
}

/** Lists provisional callers, with no rank, below the others that are rated. */
function withProvisionalLast(table: Table, provisional: ReadonlySet<string>): Partial<Table> {
  const { standings: before, notes } = table;
  const tier = ({ agent, matches }: Standing) =>
    matches === 0 ? 2 : provisional.has(agent) ? 1 : 0;
  if (provisional.size === 0 || before.every((row) => tier(row) > 0)) return {};
  const after = before.toSorted((one, other) => tier(one) - tier(other));
  const below = (rows: Standing[], row: Standing) =>
    rows.slice(rows.indexOf(row) + 1).find(({ group }) => group === row.group);
  const standings = after.map((row, place) => ({
    ...row,
    rank: row.rank === null || tier(row) > 0 ? null : place + 1,
    ...(below(before, row) !== below(after, row) && {
      better_than_next: null,
      earns_more_than_next: undefined,
    }),
  }));
  const names = [...provisional].sort().join(", ");
  const note = `Not ranked until they play a bot or house agent, since other callers could have arranged all their results: ${names}.`;
  return { standings, notes: [...notes, note] };
}

/** The standings of some matches, and the row that each agent is in. Only an arena's are limited. */
export function limitedStandings(
  matches: readonly IndexEntry[],
  missing: readonly MissingMatch[],
  options: TallyOptions,
): { standings: Standings; rowOf(agent: string): string } {
  function tallyWithout(unrated?: ReadonlySet<string>): Tally {
    const tally = new Tally(options);
    for (const match of matches) tally.add(match, !unrated?.has(match.id));
    return tally;
  }
  const tally = tallyWithout();
  const rowOf = (agent: string) => tally.rowOf(agent);
  const all = tally.standings(missing);
  if (!matches.some(({ setup }) => setup)) return { standings: all, rowOf };

  const byGame = new Map<string, Callers>();
  for (const match of matches) cached(byGame, match.game, () => new Callers()).add(match);

  const surplus = new Set([...byGame.values()].flatMap((callers) => callers.surplus()));
  const limited =
    surplus.size === 0
      ? all
      : eachTable(tallyWithout(surplus).standings(missing), (table, game = -1) =>
          withRecords(table, all.games[game] ?? all),
        );

  const provisional = all.games.map(
    ({ game }) => new Set(byGame.get(game)?.provisional().map(rowOf)),
  );
  // Results that could have been arranged in one game would lift the overall rating too.
  const anywhere = new Set(provisional.flatMap((callers) => [...callers]));
  const standings = eachTable(limited, (table, game = -1) =>
    withProvisionalLast(table, provisional[game] ?? anywhere),
  );
  return { standings: { ...standings, repeated: all.repeated }, rowOf };
}
