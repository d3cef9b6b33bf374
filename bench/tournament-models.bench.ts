// A model in another process against a bot, with every match in play at once.
import { join } from "node:path";
import { readRun } from "@tiltyard/tournament";
import { spawnFakeProvider } from "../test/fake-provider.ts";
import { type Bench, inScratch, type Row } from "./measure.ts";
import { agentFlags, timed } from "./tournament/command.ts";

/** The command's time over the ideal, which is the latency of the calls of the longest match. */
function slowdown(matches: number, latency: number, game: string[], paid: boolean): Promise<Row> {
  return inScratch(async (folder) => {
    const fake = await spawnFakeProvider({ latency });
    try {
      const price = paid ? "&price=1/1" : "";
      const agents = agentFlags(`${fake.spec()}?concurrency=${matches}${price}`, "bot:random");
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
      const through = `${matches} matches at once, a ${paid ? "paid" : "free"} model with ${latency / 1000} s of latency`;
      return { feature: "tournament", through, value: seconds / ideal, unit: "× the ideal time" };
    } finally {
      await fake.close();
    }
  });
}

// A paid model on a compatible server starts with one call at a time, and a free one does not.
const bench: Bench = async () => {
  const rows: Row[] = [];
  for (const paid of [false, true]) {
    rows.push({ ...(await slowdown(200, 1000, ["--game", "connect4"], paid)), atMost: 1.15 });
    rows.push(await slowdown(2000, 5000, ["--game", "leduc", "--option", "hands=2"], paid));
  }
  return rows;
};

export default bench;
