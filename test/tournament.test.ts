import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test, vi } from "vitest";
import { scratch, start, tiltyard } from "./cli.ts";
import { matchesIn } from "./runs.ts";

const HIGH_CARD = fileURLToPath(new URL("../examples/high-card.mjs", import.meta.url));
/** No run that is given this gets as far as connecting. */
const QUEUE = ["--queue", "unused"];
const PAIR = ["--agent", "a=bot:random", "--agent", "b=bot:greedy"];

/** So slow to begin on the first thread that a run must start others, which leave a mark. */
const SLOW_STARTER = `
import { existsSync, writeFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";
import game from ${JSON.stringify(HIGH_CARD)};
let pause = 300;
function setup(...terms) {
  // The trial of a plug-in comes before the run's folder.
  if (!existsSync("2")) return game.setup(...terms);
  if (isMainThread) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
  else writeFileSync("threaded", "");
  pause = 0;
  return game.setup(...terms);
}
export default { ...game, setup };
`;

test("a seeded run is the same on one thread and on two, and its report agrees", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "slow.mjs"), SLOW_STARTER);
  const games = "games: [./slow.mjs, connect4, { game: holdem, seats: 3, options: { hands: 2 } }]";
  const agents = "agents: { a: { spec: [bot:random, bot:greedy] }, b: bot:random }";
  writeFileSync(join(cwd, "tiltyard.yaml"), `${games}\n${agents}\nrounds: 6\nseed: "7"\n`);
  const play = (jobs) => tiltyard(["tournament", "--jobs", jobs, "--out", jobs, "--json"], { cwd });
  const [one, two] = await Promise.all([play("1"), play("2")]);
  expect([one.code, two.code]).toEqual([0, 0]);
  expect(existsSync(join(cwd, "threaded"))).toBe(availableParallelism() > 1);
  expect(one.json()).toMatchObject({ matches: 6 * (6 + 3 + 6), cost_usd: 0 });
  expect({ ...two.json(), run: "1" }).toEqual(one.json());
  expect(matchesIn(join(cwd, "2"))).toEqual(matchesIn(join(cwd, "1")));
  expect(one.json()).toMatchObject(
    (await tiltyard(["report", "2", "--json", "--no-habits"], { cwd })).json(),
  );
});

test("an interrupted run says how to resume, and keeps a second process out meanwhile", async () => {
  const cwd = scratch();
  const args = ["tournament", ...PAIR, "--out", "run", "--jobs", "1", "--rounds", "9999999"];
  const running = start(args, { cwd });
  await vi.waitUntil(() => running.output.stderr.includes("Run: run"), { timeout: 30_000 });
  const second = await tiltyard(args, { cwd });
  expect(second.code).toBe(2);
  expect(second.stderr).toContain(`being written by process ${running.child.pid}`);
  running.child.kill("SIGINT");
  const { code, stdout, stderr } = await running.done;
  expect(code).toBe(3);
  expect(stderr).toContain("To resume: tiltyard resume run");
  expect(stdout + stderr).not.toContain("\x1b");
  expect(readFileSync(join(cwd, "run/index.jsonl"), "utf8")).toMatch(/\}\n$/);
});

test.each([
  [["--agent", "bot:random"], "at least two agents"],
  [["--agent", "bot:random", "--agent", "bot:random"], "NAME=SPEC"],
  [["--agent", "uci:engine", "--agent", "bot:random", ...QUEUE], "plays chess only"],
  [["--agent", "human", "--agent", "bot:random", ...QUEUE], "cannot play on a queue"],
  [["--format", "swis"], 'Did you mean "swiss"'],
  [["--anchor", "bot:serch"], 'Did you mean "bot:search"'],
])("tournament %j is bad input", async (args, message) => {
  const { code, stderr } = await tiltyard(["tournament", ...args]);
  expect(code).toBe(2);
  expect(stderr).toContain(message);
});

test("a dry run for a queue does not look for the workers' programs here", async () => {
  const agents = ["--agent", "uci:/elsewhere/engine", "--agent", "bot:random"];
  const args = ["tournament", "--game", "chess", ...agents, "--dry-run"];
  expect((await tiltyard(args)).code).toBe(2);
  expect((await tiltyard([...args, ...QUEUE, "--json"])).json().matches).toBe(20);
});

test("a dry run never shows a cost above the budget", async () => {
  const words = "tournament --agent claude --agent bot:greedy --agent bot:random --dry-run";
  const plan = (more) => tiltyard(`${words} ${more}`.split(" "));
  const spent = "--budget 1 --format round-robin";
  const { stdout } = await plan(spent);
  expect(stdout).toMatch(/^Matches: +about [\d,]+ \([\d,]+ to [\d,]+, depending on/m);
  expect(stdout.match(/\$[\d.]+/g)).toEqual(["$1.00"]);

  // The two bots play their 20 matches whatever the model costs.
  const { matches, matches_range, cost_usd } = (await plan(`${spent} --json`)).json();
  const paidAtWorst = (matches - 20) / cost_usd.high;
  expect(matches_range.low - 20).toBeGreaterThan(0.9 * paidAtWorst);
  expect(matches_range.low - 20).toBeLessThanOrEqual(paidAtWorst);
  expect(matches_range.high).toBeGreaterThan(matches);

  const fixed = await plan("--budget 1 --rounds 1000");
  expect(fixed.stdout).toMatch(/^Cost: +at most \$1\.00.*\nTo finish: +about \$/m);
});
