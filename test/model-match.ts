import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { playMatch } from "@tiltyard/host";
import { readLog } from "@tiltyard/store";
import { onTestFinished, vi } from "vitest";
import { scratch } from "./cli.ts";
import { startFakeProvider } from "./fake-provider.ts";

/** Makes a retry immediate. */
export const AT_ONCE = { "retry-after": "0" };

/** Sets variables for one test, with a scratch folder as its home. */
export function stubEnvironment(variables) {
  const home = scratch();
  for (const [name, value] of Object.entries({ HOME: home, XDG_DATA_HOME: home, ...variables })) {
    vi.stubEnv(name, value);
  }
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Starts a fake that every kind of model is pointed at. Its first replies are the ones given. */
export async function fakeProvider(replies = [], options = {}) {
  const fake = await startFakeProvider({ script: ({ number }) => replies[number - 1], ...options });
  onTestFinished(() => fake.close());
  stubEnvironment(fake.env);
  return fake;
}

/**
 * Plays in this process, and returns the report with the log's lines. One agent meets a bot.
 * `held` is given the live match and its budget at the start.
 */
export async function play(agents, { held = {}, ...options } = {}) {
  const report = await playMatch({
    game: "connect4",
    agents: Array.isArray(agents) ? agents : [agents, "bot:greedy"],
    seed: "1",
    out: join(scratch(), "match.jsonl"),
    onStart: (live, budget) => void Object.assign(held, { live, budget }),
    ...options,
  });
  const { lines } = readLog(report.log);
  return { ...report, ...held, lines, of: (type) => lines.filter((line) => line.type === type) };
}

/** Copies the first lines of a log, as a crash would have left them. */
export function cutLog(path, count) {
  const copy = join(scratch(), "cut.jsonl");
  const kept = readFileSync(path, "utf8").split("\n").slice(0, count);
  writeFileSync(copy, `${kept.join("\n")}\n`);
  return copy;
}
