import { type AgentIdentity, type AnyGame, at, botName, cached } from "@tiltyard/engine";
import { isUnmetered } from "@tiltyard/host";
import {
  type GameSetup,
  gameSetupOf,
  labelOf,
  type MatchSetup,
  type Results,
  sameAgent,
  sameGame,
} from "@tiltyard/store";
import { type HabitOptions, habitsIn } from "../habits/habits.ts";
import type { FoundMatch } from "../habits/sample.ts";
import { tallyOptionsOf } from "../schedule/settings.ts";
import type { FixedScale, Pooling, Standings } from "../standings/standings.ts";
import type { TallyOptions } from "../standings/tally.ts";
import { withUnratedCosts } from "../standings/usage.ts";
import { plural } from "../wording.ts";
import { limitedStandings } from "./limited.ts";
import { missingFrom, unfinishedIn } from "./missing.ts";
import { readResults } from "./reading.ts";
import { onceUnmetered } from "./unmetered.ts";

export interface ReportOptions {
  by?: Pooling;
  /** By default, that of a run reported alone. */
  anchor?: string;
  /** Games that are not built in. They are needed only to rebuild an index, and for habits. */
  games?: readonly AnyGame[];
  /** Whether to count habits, which replays logs. */
  habits?: boolean;
}

/** Keeps apart things of one name that are not the same, by adding their folder to the later names. */
class Labels<Thing> {
  /** By name. */
  private readonly known = new Map<string, { label: string; thing: Thing; path: string }[]>();

  constructor(private readonly same: (one: Thing, other: Thing) => boolean) {}

  isOneThing(name: string): boolean {
    return this.known.get(name)?.length === 1;
  }

  all() {
    return [...this.known.values()].flat();
  }

  of(name: string, thing: Thing, path: string): string {
    const namesakes = cached(this.known, name, () => []);
    const same = namesakes.find((other) => this.same(other.thing, thing));
    if (same) return same.label;
    // In an arena, one name can have stood for several things.
    const [first, ...others] = namesakes.filter((other) => other.path === path);
    const numbered = first && `${first.label} #${others.length + 2}`;
    const label = numbered ?? (namesakes.length > 0 ? `${name} (${path})` : name);
    namesakes.push({ label, thing, path });
    return label;
  }
}

/** What the games and agents of a run, or of one setup in an arena, are called in the report. */
interface Renaming {
  games: Map<string, string>;
  agents: Map<string, string>;
}

const isRated = ({ setup }: { setup?: MatchSetup }) => !setup?.practice;

/** The rated matches that a folder lacks. */
function lacking(results: Results) {
  const { plan, unfinished } = results;
  if (plan) return missingFrom({ ...results, plan });
  const rated = unfinished.filter(isRated);
  const missing = unfinishedIn({ unfinished: rated });
  return {
    missing: missing.map((one, index) => ({ ...one, setup: at(rated, index).setup })),
    notBegun: 0,
  };
}

function addHabits(
  { games }: Standings,
  found: readonly FoundMatch[],
  tallyOptions: HabitOptions,
): void {
  const counted = habitsIn(found, tallyOptions);
  for (const table of games) {
    const habits = counted.get(table.game);
    table.habit_summary = habits?.summary;
    for (const row of table.standings) row.habits = habits?.agents.get(row.agent) ?? {};
  }
}

/** The fixed scales that some runs rate on, for the games in which they do not differ. */
function commonScales(runs: readonly TallyOptions[], isOneGame: (game: string) => boolean) {
  const all = runs.flatMap(({ scales = {} }) => Object.entries(scales));
  const agreed = ([game, { version }]: [string, FixedScale]) =>
    isOneGame(game) && all.every(([other, scale]) => other !== game || scale.version === version);
  return Object.fromEntries(all.filter(agreed));
}

/** The standings of runs and arenas together. A match that two of them hold counts once. */
export function reportResults(folders: readonly Results[], options: ReportOptions = {}): Standings {
  const agents = new Labels<AgentIdentity>(sameAgent);
  const games = new Labels<GameSetup>(sameGame);
  const seen = new Set<string>();
  const unmetered = new Set<string>();
  function agentLabel(agent: AgentIdentity, path: string): string {
    const label = agents.of(agent.name, agent, path);
    if (isUnmetered(agent)) unmetered.add(label);
    return label;
  }
  const isNew = ({ id }: { id: string }) => folders.length === 1 || (!seen.has(id) && seen.add(id));

  const parts = folders.map((results) => {
    const { path, plan } = results;
    const renaming = (entered: Pick<Results, "games" | "agents">): Renaming => ({
      games: new Map(entered.games.map((one) => [labelOf(one), games.of(labelOf(one), one, path)])),
      agents: new Map(entered.agents.map((one) => [one.name, agentLabel(one, path)])),
    });
    const planned = renaming(plan ? results : { games: [], agents: [] });
    for (const name of onceUnmetered(plan && path)) unmetered.add(planned.agents.get(name) ?? name);
    const bySetup = new Map<MatchSetup, Renaming>();
    function renamer({ game, setup }: { game: string; setup?: MatchSetup }) {
      const labels = setup
        ? cached(bySetup, setup, () =>
            renaming({ games: [gameSetupOf(setup)], agents: setup.agents }),
          )
        : planned;
      const label = (agent: string) => labels.agents.get(agent) ?? agent;
      return { game: labels.games.get(game) ?? game, label };
    }
    const { missing, notBegun } = lacking(results);
    const finished = results.matches.filter(isNew);
    const matches = finished.filter(isRated).map((match) => {
      const { game, label } = renamer(match);
      if (game === match.game && match.seats.every(({ agent }) => label(agent) === agent))
        return match;
      const seats = match.seats.map((seat) => ({ ...seat, agent: label(seat.agent) }));
      return { ...match, game, seats };
    });
    const lost = missing.map((match) => {
      const { game, label } = renamer(match);
      return { ...match, game, agents: match.agents.map(label), absent: match.absent?.map(label) };
    });
    const practice = finished.filter((match) => !isRated(match));
    return { path, matches, lost, notBegun, practice };
  });

  const stored = folders.map(({ plan }) => (plan ? tallyOptionsOf(plan) : {}));
  const tallyOptions: TallyOptions = {
    agents: agents.all().map(({ label, thing }) => ({ ...thing, name: label })),
    unmetered: [...unmetered],
    by: options.by,
    anchor: options.anchor ?? (folders.length === 1 ? stored[0]?.anchor : undefined),
    adaptive: stored.some(({ adaptive }) => adaptive),
    scales: commonScales(stored, (game) => games.isOneThing(game)),
  };
  // A match that one run lacks, a copy of that run may have played, or may lack too.
  const counted = new Set(seen);
  const lost = parts
    .flatMap((part) => part.lost)
    .filter(({ id }) => !counted.has(id) && counted.add(id));
  const played = parts.flatMap((part) => part.matches);
  const { standings, rowOf } = limitedStandings(played, lost, tallyOptions);
  if (options.habits) {
    const bots = agents.all().filter(({ thing }) => botName(thing) !== null);
    const botRows = new Set(bots.map(({ label }) => rowOf(label)));
    const rules = new Map(games.all().map(({ label, thing }) => [label, thing.game]));
    const found = parts.flatMap(({ path, matches }) => matches.map((match) => ({ path, match })));
    addHabits(standings, found, {
      games: options.games,
      rulesOf: (game) => rules.get(game) ?? game,
      rowOf,
      isBot: (row) => botRows.has(row),
    });
  }
  const practice = parts.flatMap((part) => part.practice);
  const unfinished = folders.flatMap((results) => results.unfinished).filter(isNew);
  const unrated = [...unfinished, ...practice.flatMap(({ seats }) => seats)];
  if (practice.length > 0) {
    const note = `Not rated, but in the total cost: ${plural(practice.length, "practice match")}.`;
    // The report of one game shows only that game's table.
    const tables = standings.games.length === 1 ? [standings, ...standings.games] : [standings];
    for (const table of tables) table.notes = [...table.notes, note];
  }
  return {
    ...withUnratedCosts(standings, unrated),
    not_begun: parts.reduce((sum, { notBegun }) => sum + notBegun, 0),
  };
}

/** Reads runs and arenas, and gives their standings together. */
export function reportRuns(paths: readonly string[], options: ReportOptions = {}): Standings {
  const folders = paths.map((path) => readResults(path, options.games));
  return reportResults(folders, options);
}
