import { publicName } from "@tiltyard/arena";
import type { Standings, Table } from "@tiltyard/tournament";

/** A table with each agent under its public name. */
export function publicTable<Whole extends Table>(table: Whole): Whole {
  // One name can be the start of another, so the longer goes first.
  const hidden = table.standings
    .map(({ agent }) => agent)
    .filter((name) => publicName(name) !== name)
    .sort((one, other) => other.length - one.length);
  return {
    ...table,
    standings: table.standings.map((row) => ({ ...row, agent: publicName(row.agent) })),
    head_to_head: table.head_to_head.map((pair) => ({
      ...pair,
      agent: publicName(pair.agent),
      opponent: publicName(pair.opponent),
    })),
    notes: table.notes.map((note) =>
      hidden.reduce((text, name) => text.replaceAll(name, publicName), note),
    ),
  };
}

export function publicStandings(standings: Standings): Standings {
  const { anchor, games } = standings;
  return {
    ...publicTable(standings),
    anchor: anchor && publicName(anchor),
    games: games.map(publicTable),
  };
}
