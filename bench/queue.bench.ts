// Coordinator, queue server, workers and model all share this machine.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { gameEntry, loadGame } from "@tiltyard/host";
import { runTournament, type TournamentOptions } from "../packages/tiltyard/src/index.ts";
import { spawnFakeProvider } from "../test/fake-provider.ts";
import { startQueueServer } from "../test/queue-server.ts";
import { type Bench, CLI, inScratch } from "./measure.ts";

const LATENCY = 500;

/** Times a run on workers that have started and played nothing yet. This process is the coordinator. */
function timedRun(workers: number, flags: string[], options: TournamentOptions) {
  return inScratch(async (folder) => {
    const server = await startQueueServer(folder);
    const children = Array.from({ length: workers }, () =>
      spawn(process.execPath, [CLI, "worker", "--queue", server.url, ...flags], {
        cwd: folder,
        env: { PATH: process.env.PATH, HOME: folder },
      }),
    );
    try {
      await Promise.all(children.map(({ stderr }) => once(stderr, "data")));
      const terms = { ...options, seed: "1", queue: server.url, out: join(folder, "run") };
      const [start, cpu] = [performance.now(), process.cpuUsage()];
      const report = await runTournament(terms);
      if (report.stopped) throw new Error(report.stopped.message);
      const { user, system } = process.cpuUsage(cpu);
      const seconds = (performance.now() - start) / 1000;
      return { ...report, seconds, cpuSeconds: (user + system) / 1e6 };
    } finally {
      await Promise.all(children.map((child) => child.kill("SIGKILL") && once(child, "exit")));
      await server.kill();
    }
  });
}

async function speedUp(): Promise<number> {
  const fake = await spawnFakeProvider({ latency: LATENCY });
  try {
    const model = `${fake.spec()}?price=1/1`;
    const games = [gameEntry(await loadGame("leduc"), { hands: 1 })];
    const options = { games, agents: [model, "bot:random"], rounds: 50, budget: 100 };
    const flags = ["--agent", model, "--concurrency", "1"];
    const one = await timedRun(1, flags, options);
    return one.seconds / (await timedRun(8, flags, options)).seconds;
  } finally {
    await fake.close();
  }
}

const bench: Bench = async () => {
  const feature = "tournament --queue";
  const agents = ["a=bot:random", "b=bot:random"];
  const bots = await timedRun(1, ["--concurrency", "64"], { agents, rounds: 2500 });
  const through = "5,000 matches of random bots, one worker";
  return [
    { feature, through, value: bots.matches / bots.seconds, unit: "matches/s" },
    {
      feature,
      through,
      value: bots.matches / bots.cpuSeconds,
      unit: "matches for each second of the coordinator's CPU",
    },
    {
      feature,
      through: `eight workers, a model with ${LATENCY} ms of latency`,
      value: await speedUp(),
      unit: "× one worker",
      atLeast: 7,
    },
  ];
};

export default bench;
