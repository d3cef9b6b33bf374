// The page's data with each agent under its public name.
import { publicName } from "@tiltyard/arena";
import { publicTable } from "../public-standings.ts";
import type { Home, MatchList, Replay } from "./data.ts";

export function renamedReplay(replay: Replay): Replay {
  const agents = replay.agents.map((agent) => ({ ...agent, name: publicName(agent.name) }));
  return { ...replay, agents };
}

export function renamedHome(home: Home): Home {
  const renamed = (list: MatchList) => ({ ...list, agents: list.agents.map(publicName) });
  const { live, finished, tables } = home;
  return {
    ...home,
    ...(live && { live: renamed(live) }),
    ...(finished && { finished: renamed(finished) }),
    ...(tables && { tables: tables.map(publicTable) }),
  };
}
