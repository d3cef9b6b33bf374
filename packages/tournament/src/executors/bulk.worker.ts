import { parentPort, workerData } from "node:worker_threads";
import { loadGame } from "@tiltyard/host";
import type { ThreadSetup } from "./bot-pool.ts";
import { playBatch } from "./bulk.ts";
import { Lineup } from "./lineup.ts";

const { games, agents, clock }: ThreadSetup = workerData;
const entries = await Promise.all(
  games.map(async ({ source, ...entry }) => ({ ...entry, game: await loadGame(source) })),
);
const lineup = new Lineup(entries, agents, clock);

// Objects cross between threads faster as JSON than by structured cloning.
parentPort?.on("message", (batch: string) => {
  const bundle = playBatch(lineup, JSON.parse(batch));
  const logs = new Uint8Array(bundle.logs);
  const summaries = JSON.stringify(bundle.summaries);
  parentPort?.postMessage({ logs, sizes: bundle.sizes, summaries }, [logs.buffer]);
});
