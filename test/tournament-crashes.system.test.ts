import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { seededChance } from "@tiltyard/engine";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI, scratch, start, tiltyard } from "./cli.ts";
import { startFakeProvider } from "./fake-provider.ts";
import { linesIn, logsIn, matchesIn } from "./runs.ts";

const KILLS = 50;
const PATIENCE = { timeout: 60_000, interval: 2 };

async function rig(rounds) {
  const fake = await startFakeProvider({ latency: 5 });
  onTestFinished(() => fake.close());
  const cwd = scratch();
  const agents = [`m=${fake.spec("m")}?price=1/1&max_tokens=100`, "bot:random", "bot:greedy"];
  const args = (out) => [
    ...["tournament", "--seed", "1", "--rounds", `${rounds}`, "--concurrency", "2"],
    ...["--json", "--out", out, ...agents.flatMap((agent) => ["--agent", agent])],
  ];

  /** Finishes the run, and holds it against one that nothing befell. */
  async function expectWhole() {
    const finished = await tiltyard(["resume", "run", "--json"], { cwd });
    expect(finished.code, finished.stderr).toBe(0);
    const run = join(cwd, "run");
    // Every call that was made is in the bill, and each turn has exactly one recorded reply.
    expect(fake.calls).toBeLessThanOrEqual(linesIn(run, "reserve").length);
    const before = fake.calls;
    const clean = await tiltyard(args("clean"), { cwd });
    expect(linesIn(run, "call")).toHaveLength(fake.calls - before);
    expect(finished.json().matches).toBe(rounds * 6);
    expect(matchesIn(run)).toEqual(matchesIn(join(cwd, "clean")));
    const ratings = (report) => report.json().standings.map(({ rating, low }) => [rating, low]);
    expect(ratings(finished)).toEqual(ratings(clean));
    expect((await tiltyard(["verify", "run"], { cwd })).code).toBe(0);
  }
  return { fake, cwd, args: args("run"), expectWhole };
}

test(`after ${KILLS} kills each match counts once, and no recorded call is made again`, async () => {
  const { fake, cwd, args, expectWhole } = await rig(30);
  const random = seededChance("kills")("moments");
  for (let kill = 0; kill < KILLS; kill++) {
    const { child, output, done } = start(kill % 2 ? ["resume", "run"] : args, { cwd });
    const due = fake.calls + random.int(12);
    await vi.waitUntil(() => output.stderr.includes("Run:") && fake.calls >= due, PATIENCE);
    await sleep(random.int(12));
    child.kill("SIGKILL");
    expect((await done).code).toBeNull();
  }
  await expectWhole();
});

test("kills in a run of bots on threads lose no match and count none twice", async () => {
  const cwd = scratch();
  const agents = ["--agent", "a=bot:random", "--agent", "b=bot:random"];
  const args = (out) => ["tournament", ...agents, "--seed", "1", "--rounds", "25000", "--out", out];
  const random = seededChance("kills")("bots");
  for (let kill = 0; kill < 10; kill++) {
    const { child, output, done } = start(args("run"), { cwd });
    await vi.waitUntil(() => output.stderr.includes("Run:"), PATIENCE);
    // A run starts its threads only after a quarter of a second.
    await sleep(200 + random.int(800));
    child.kill("SIGKILL");
    await done;
  }
  for (const out of ["run", "clean"]) expect((await tiltyard(args(out), { cwd })).code).toBe(0);
  expect(matchesIn(join(cwd, "run"))).toEqual(matchesIn(join(cwd, "clean")));
});

test("half a line at the end of each unfinished log is dropped", async () => {
  const { fake, cwd, args, expectWhole } = await rig(3);
  const { child, done } = start(args, { cwd });
  await vi.waitUntil(() => fake.calls >= 3, PATIENCE);
  child.kill("SIGKILL");
  await done;
  const run = join(cwd, "run");
  const open = logsIn(run).filter((log) => !log.some(({ type }) => type === "result"));
  expect(open.length).toBeGreaterThan(0);
  for (const [{ id }] of open) appendFileSync(join(run, `matches/${id}.jsonl`), '{"type":"ca');
  await expectWhole();
});

// A limit on the size of files fails a write part of the way through, as a full disk does.
test.each([4, 12, 40])(
  "a disk that is full at %i KiB stops the run, which goes on later",
  async (kib) => {
    const { cwd, args, expectWhole } = await rig(20);
    const limited = `ulimit -f ${kib}; exec "$@"`;
    const child = spawn("bash", ["-c", limited, "bash", process.execPath, CLI, ...args], {
      cwd,
      env: { PATH: process.env.PATH, HOME: cwd },
    });
    const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
    expect(code).toBe(4);
    const { stopped, standings } = JSON.parse(stdout);
    expect(stopped).toMatchObject({ cause: "host", message: expect.stringContaining("EFBIG") });
    expect(standings.map(({ forfeits }) => forfeits)).toEqual([0, 0, 0]);
    expect(readdirSync(join(cwd, "run"))).not.toContain("lock");
    await expectWhole();
  },
);
