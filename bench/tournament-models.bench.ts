// A paid model in another process against a bot, with every match in play at once.
import { join } from "node:path";
import { readRun } from "@tiltyard/tournament";
import { spawnFakeProvider } from "../test/fake-provider.ts";
import { type Bench, inScratch, type Row } from "./measure.ts";
import { agentFlags, timed } from "./tournament/command.ts";

/** The command's time over the ideal, which is the latency of the calls of the longest match. */
function slowdown(matches: number, latency: number, game: string[]): Promise<Row> {
  return inScratch(async (folder) => {
    const fake = await spawnFakeProvider({ latency });
    try {
      const agents = agentFlags(`${fake.spec()}?price=1/1&concurrency=${matches}`, "bot:random");
      const terms = ["--rounds", `${matches / 2}`, "--seed", "1", "--budget", "1000"];
      const { seconds } = await timed(folder, [
        "tournament",
        ...game,
        ...agents,
        ...terms,
        "--out",
        "run",
      ]);
      const seats = readRun(join(folder, "run")).matches.flatMap(({ seats }) => seats);
      const ideal = (Math.max(...seats.map(({ calls = 0 }) => calls)) * latency) / 1000;
      const through = `${matches} matches at once, a model with ${latency / 1000} s of latency`;
      return { feature: "tournament", through, value: seconds / ideal, unit: "× the ideal time" };
    } finally {
      await fake.close();
    }
  });
}

const bench: Bench = async () => [
  { ...(await slowdown(200, 1000, ["--game", "connect4"])), atMost: 1.15 },
  await slowdown(2000, 5000, ["--game", "leduc", "--option", "hands=2"]),
];

export default bench;
