// The host's work for an `exec:` program's model calls, less that of a match with no calls.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startFakeProvider } from "../test/fake-provider.ts";
import { type Bench, inScratch, type Row } from "./measure.ts";
import { timed } from "./tournament/command.ts";

/** Makes its calls on its first turn, and plays the first legal move. */
const PROGRAM = `
import { playAgent } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
let [calls, kilobytes] = process.argv.slice(2).map(Number);
const messages = [{ role: "user", content: "Your move. ".repeat(91 * kilobytes) }];
await playAgent(async ({ legal_moves }) => {
  for (; calls > 0; calls--) {
    const response = await fetch(process.env.OPENAI_BASE_URL + "/chat/completions", {
      method: "POST",
      headers: { authorization: "Bearer " + process.env.OPENAI_API_KEY },
      body: JSON.stringify({ model: "fake", messages, max_tokens: 20000, stream: true }),
    });
    if (!(await response.text()).includes("[DONE]")) process.exit(1);
  }
  return legal_moves[0];
});`;

const CALLS = [
  { calls: 200, kilobytes: 2, chunks: 50 },
  { calls: 20, kilobytes: 400, chunks: 50 },
  { calls: 20, kilobytes: 2, chunks: 5000 },
];

function streamOf(chunks: number): (object | string)[] {
  const chunk = (delta: object, finish_reason?: string) => ({
    model: "fake",
    choices: [{ index: 0, delta, finish_reason }],
  });
  return [
    ...Array.from({ length: chunks }, () => chunk({ content: " word" })),
    chunk({}, "stop"),
    { choices: [], usage: { prompt_tokens: 500, completion_tokens: chunks } },
    "[DONE]",
  ];
}

function cpuSecondsOf({ calls, kilobytes, chunks }: (typeof CALLS)[number]): Promise<number> {
  return inScratch(async (folder) => {
    const events = streamOf(chunks) as object[];
    const fake = await startFakeProvider({ script: () => ({ events }) });
    try {
      writeFileSync(join(folder, "agent.mjs"), PROGRAM);
      const spec = `exec:node agent.mjs ${calls} ${kilobytes}`;
      const config = { agents: { mine: { spec, env: ["OPENAI_API_KEY"], price: "1/1" } } };
      writeFileSync(join(folder, "tiltyard.yaml"), JSON.stringify(config));
      const match = ["match", "connect4", "mine", "bot:random", "--seed", "1"];
      const { cpuSeconds } = await timed(folder, match, undefined, fake.env);
      if (fake.calls !== calls) throw new Error(`${fake.calls} of ${calls} calls were made`);
      return cpuSeconds;
    } finally {
      await fake.close();
    }
  });
}

const bench: Bench = async () => {
  const idle = await cpuSecondsOf({ calls: 0, kilobytes: 0, chunks: 0 });
  const rows: Row[] = [];
  for (const size of CALLS) {
    rows.push({
      feature: "A metered call",
      through: `a prompt of ${size.kilobytes} kB, a reply in ${size.chunks} chunks`,
      value: (1000 * ((await cpuSecondsOf(size)) - idle)) / size.calls,
      unit: "ms of the host's CPU",
    });
  }
  return rows;
};

export default bench;
