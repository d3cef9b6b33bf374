import { publicName } from "@tiltyard/arena";
import { type AgentIdentity, at, cached, InputError, isRemote } from "@tiltyard/engine";
import {
  agentKey,
  type GameSetup,
  gameSetupOf,
  isLive,
  type MatchSetup,
  type MatchSummary,
  sameAgent,
  sameGame,
  surveyArena,
} from "@tiltyard/store";
import { type Standings, Tally } from "@tiltyard/tournament";
import { Pairs, withLimitedRatings, withProvisionalLast } from "./pairs.ts";

export interface LadderQuery {
  folder: string;
  /** The games as they are now offered. A match of another setup is on none of these ladders. */
  games: GameSetup[];
  /** The listed agents as they now are. */
  agents: AgentIdentity[];
  /** The ids of the matches that this process is playing, and so are not missing. */
  inPlay: string[];
}

/** The rated matches of one game, with their agents under the public names of their rows. */
interface Ladder {
  agents: Map<string, AgentIdentity>;
  matches: MatchSummary[];
  pairs: Pairs;
  missing: NonNullable<Parameters<Tally["standings"]>[0]>[number][];
}

function standingsOf({ agents, matches, pairs, missing }: Ladder): Standings {
  function fit(counted: readonly MatchSummary[]): Standings {
    const tally = new Tally({ agents: [...agents.values()] });
    for (const match of counted) tally.add(match);
    return tally.standings(missing);
  }
  const surplus = pairs.surplus();
  const whole = fit(matches);
  const limited = surplus.size > 0 && fit(matches.filter(({ id }) => !surplus.has(id)));
  const standings = limited ? withLimitedRatings(whole, limited) : whole;
  return withProvisionalLast(standings, pairs.provisional());
}

/** A fit replays nothing. A log that is not indexed yet counts once it is. */
function noGame(): never {
  throw new InputError("The match is not indexed.");
}

/** The standings of each game that has had a rated match. */
export function readLadders(query: LadderQuery): [game: string, standings: Standings][] {
  const { arena } = surveyArena(query.folder, noGame, { offered: query, onSkipped() {} });
  const latest = new Map([...arena.agents, ...query.agents].map((agent) => [agent.name, agent]));
  const ladders = new Map<string, Ladder>();

  /** An earlier agent of the same name has a row of its own. */
  function rowOf(agent: AgentIdentity): AgentIdentity {
    const changed = !sameAgent(agent, latest.get(agent.name) ?? agent);
    const tag = changed ? ` (${agentKey(agent).slice(0, 6)})` : "";
    return { name: publicName(agent) + tag, spec: `${agent.spec.split(":", 1)}:` };
  }

  function place(setup: MatchSetup) {
    const offered = query.games.some((game) => sameGame(game, gameSetupOf(setup)));
    if (setup.practice || !offered) return null;
    const empty = (): Ladder => ({
      agents: new Map(),
      matches: [],
      pairs: new Pairs(),
      missing: [],
    });
    const ladder = cached(ladders, setup.game, empty);
    const rows = setup.agents.map(rowOf);
    for (const row of rows) ladder.agents.set(row.name, row);
    return { ladder, names: rows.map(({ name }) => name), isCaller: setup.agents.map(isRemote) };
  }

  const places = new Map<MatchSetup, ReturnType<typeof place>>();
  const placeOf = (setup?: MatchSetup) => setup && cached(places, setup, () => place(setup));
  for (const match of arena.matches) {
    const placed = placeOf(match.setup);
    if (!placed) continue;
    for (const [number, seat] of match.seats.entries()) seat.agent = at(placed.names, number);
    placed.ladder.matches.push(match);
    placed.ladder.pairs.add(match, placed.isCaller);
  }
  const inPlay = new Set(query.inPlay);
  for (const match of arena.unfinished) {
    const placed = !isLive(match) && !inPlay.has(match.id) && placeOf(match.setup);
    if (!placed) continue;
    const cause = match.stopped?.cause ?? "unfinished";
    placed.ladder.missing.push({ game: match.game, agents: placed.names, cause });
  }
  return [...ladders].map(([game, ladder]) => [game, standingsOf(ladder)]);
}
