import { workerData } from "node:worker_threads";
import { type Agent, type GameEntry, loadGame, serveTasks } from "@tiltyard/host";
import { playBatch } from "./bulk.ts";
import { Lineup } from "./lineup.ts";

export interface ThreadSetup {
  games: (Omit<GameEntry, "game"> & { source: string })[];
  agents: readonly Agent[];
  clock: number;
}

const { games, agents, clock }: ThreadSetup = workerData;
const entries = await Promise.all(
  games.map(async ({ source, ...entry }) => ({ ...entry, game: await loadGame(source) })),
);
const lineup = new Lineup(entries, agents, clock);

const tasks = {
  // Objects cross between threads faster as JSON than by structured cloning.
  batch(matches: string) {
    const { logs, sizes, summaries, fault } = playBatch(lineup, JSON.parse(matches));
    return { logs: new Uint8Array(logs), sizes, summaries: JSON.stringify(summaries), fault };
  },
};

export type BulkTasks = typeof tasks;

await serveTasks(tasks);
