import type { Home, MatchList, Replay, StandingsTable } from "./data.ts";

/**
 * An agent that was given no name goes by its spec and settings, which may hold a command, an
 * address or the start of a system prompt.
 */
const PRIVATE_PARTS = /(?<=^(?:exec|uci)):.*|@https?:\/\/[^?]*|[?&]system=.*/gis;

/** Gives the name under which an agent is shown. */
export type Naming = (name: string) => string;

/**
 * Names agents without those parts. Names that would clash are numbered in the order that they are
 * met, except that one of the `known` agents keeps a name that hides nothing.
 */
export function publicNames(known: readonly { name: string }[] = []): Naming {
  const shown = new Map<string, string>();
  const taken = new Set<string>();
  const stemOf = (name: string) => name.replace(PRIVATE_PARTS, "");
  function nameOf(name: string): string {
    let chosen = shown.get(name);
    if (chosen !== undefined) return chosen;
    chosen = stemOf(name);
    for (let number = 2; taken.has(chosen); number++) chosen = `${stemOf(name)} ${number}`;
    taken.add(chosen);
    shown.set(name, chosen);
    return chosen;
  }
  for (const { name } of known) if (stemOf(name) === name) nameOf(name);
  for (const { name } of known) nameOf(name);
  return nameOf;
}

export function renamedReplay(replay: Replay, shown: Naming): Replay {
  const agents = replay.agents.map((agent) => ({ ...agent, name: shown(agent.name) }));
  return { ...replay, agents };
}

function renamedTable(table: StandingsTable, shown: Naming): StandingsTable {
  // One name can be the start of another, so the longer goes first.
  const names = table.standings
    .map(({ agent }) => agent)
    .filter((name) => shown(name) !== name)
    .sort((one, other) => other.length - one.length);
  return {
    ...table,
    standings: table.standings.map((row) => ({ ...row, agent: shown(row.agent) })),
    head_to_head: table.head_to_head.map((pair) => ({
      ...pair,
      agent: shown(pair.agent),
      opponent: shown(pair.opponent),
    })),
    notes: table.notes.map((note) =>
      names.reduce((text, name) => text.replaceAll(name, shown), note),
    ),
  };
}

export function renamedHome(home: Home, shown: Naming): Home {
  const renamed = (list: MatchList) => ({ ...list, agents: list.agents.map(shown) });
  const { live, finished, tables } = home;
  return {
    ...home,
    ...(live && { live: renamed(live) }),
    ...(finished && { finished: renamed(finished) }),
    ...(tables && { tables: tables.map((table) => renamedTable(table, shown)) }),
  };
}
