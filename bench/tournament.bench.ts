// Recorded runs of random bots at Connect Four. Each time is the whole command's, start-up included.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Bench, inScratch, median, type Row } from "./measure.ts";
import { peerMovesPerSecond } from "./peers/peers.ts";
import { agentFlags, timed } from "./tournament/command.ts";

const REPEATS = 3;
const PAIR = agentFlags("a=bot:random", "b=bot:random");
const FIELD = agentFlags(...Array.from({ length: 100 }, (_, index) => `a${index}=bot:random`));

const bench: Bench = () =>
  inScratch(async (folder) => {
    const play = (out: string, rounds: number, cores: string, agents = PAIR) =>
      timed(folder, ["tournament", ...agents, "--rounds", `${rounds}`, "--out", out], cores);
    const small = await play("small", 100, "0,1");
    // Times drift on a shared machine, so each figure is held against the one just before it.
    const pairs = [];
    for (let pair = 0; pair < REPEATS; pair++) {
      rmSync(join(folder, "two"), { recursive: true, force: true });
      const peer = peerMovesPerSecond();
      const one = await play("one", 100_000, "0");
      rmSync(join(folder, "one"), { recursive: true });
      pairs.push({ peer, one, two: await play("two", 100_000, "0,1") });
    }
    const report = await timed(folder, ["report", "two"]);
    const again = await timed(folder, ["resume", "two"]);
    const field = await play("field", 2, "0,1", FIELD);
    rmSync(join(folder, "field", "index.jsonl"));
    const rebuilt = await timed(folder, ["report", "field"]);

    const rate = median(pairs.map(({ one }) => one.moves / one.cpuSeconds));
    const peer = median(pairs.map(({ peer }) => peer));
    const lead = median(pairs.map(({ peer, one }) => one.moves / one.cpuSeconds / peer));
    const speedUp = median(pairs.map(({ one, two }) => one.seconds / two.seconds));
    const megabytes = Math.max(...pairs.map(({ two }) => two.megabytes));
    const large = "200,000 matches";
    const rows: [string, string, number, string, Partial<Row>?][] = [
      ["boardgame.io", "in-process client, one core", peer, "moves for each CPU second"],
      ["tournament", "200 matches", small.seconds, "s"],
      ["tournament", `${large}, one core`, rate, "moves for each CPU second"],
      ["tournament", `${large}, one core`, lead, "× boardgame.io", { atLeast: 20 }],
      ["tournament", `${large}, two cores`, speedUp, "× one core", { atLeast: 1.7 }],
      ["tournament", `${large}, two cores`, megabytes, "MB", { atMost: 400 }],
      ["tournament", "100 agents, 19,800 matches", field.seconds, "s"],
      ["report", large, report.seconds, "s", { atMost: 5 }],
      ["report", large, report.megabytes, "MB", { atMost: 400 }],
      ["report", "100 agents, 19,800 matches, with no index", rebuilt.seconds, "s"],
      ["resume", `${large}, all played`, again.seconds, "s"],
    ];
    return rows.map(([feature, through, value, unit, target]) => {
      return { feature, through, value, unit, ...target };
    });
  });

export default bench;
