import { publicName } from "@tiltyard/arena";
import { type AgentIdentity, at, cached, InputError } from "@tiltyard/engine";
import {
  agentKey,
  type GameSetup,
  gameSetupOf,
  isLive,
  type MatchSetup,
  type Results,
  sameAgent,
  sameGame,
  scanArena,
} from "@tiltyard/store";
import { publicStandings, reportResults, type Standings } from "@tiltyard/tournament";

export interface LadderQuery {
  folder: string;
  /** The games as they are now offered. A match of another setup is on none of these ladders. */
  games: GameSetup[];
  /** The house agents as they now are. */
  agents: AgentIdentity[];
  /** The ids of the matches that this process is playing, and so are not missing. */
  inPlay: string[];
}

/** A fit replays nothing. A log that is not indexed yet counts once it is. */
function noGame(): never {
  throw new InputError("The match is not indexed.");
}

/** For each game that has had a rated match, the report of those matches under public names. */
export function readLadders(query: LadderQuery): [game: string, standings: Standings][] {
  const { arena } = scanArena(query.folder, noGame, { offered: query, onSkipped() {} });
  const latest = new Map([...arena.agents, ...query.agents].map((agent) => [agent.name, agent]));
  const ladders = new Map<string, Results>();

  /** An earlier agent of the same name has a row of its own. */
  function rowOf(agent: AgentIdentity): AgentIdentity {
    const changed = !sameAgent(agent, latest.get(agent.name) ?? agent);
    const tag = changed ? ` (${agentKey(agent).slice(0, 6)})` : "";
    return { name: publicName(agent) + tag, spec: `${agent.spec.split(":", 1)}:` };
  }

  function place(stored: MatchSetup) {
    const offered = query.games.some((game) => sameGame(game, gameSetupOf(stored)));
    if (stored.practice || !offered) return null;
    const ladder = cached(ladders, stored.game, () => ({ ...arena, matches: [], unfinished: [] }));
    const setup = { ...stored, agents: stored.agents.map(rowOf) };
    return { ladder, setup, agents: setup.agents.map(({ name }) => name) };
  }

  const places = new Map<MatchSetup, ReturnType<typeof place>>();
  const placeOf = (setup?: MatchSetup) => setup && cached(places, setup, () => place(setup));
  for (const match of arena.matches) {
    const placed = placeOf(match.setup);
    if (!placed) continue;
    match.setup = placed.setup;
    for (const [number, seat] of match.seats.entries()) seat.agent = at(placed.agents, number);
    placed.ladder.matches.push(match);
  }
  const inPlay = new Set(query.inPlay);
  for (const match of arena.unfinished) {
    const placed = !isLive(match) && !inPlay.has(match.id) && placeOf(match.setup);
    if (!placed) continue;
    placed.ladder.unfinished.push({ ...match, setup: placed.setup, agents: placed.agents });
  }
  return [...ladders].map(([game, ladder]) => [game, publicStandings(reportResults([ladder]), [])]);
}
