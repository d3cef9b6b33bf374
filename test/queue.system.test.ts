import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { formatLines, startMatch } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { MatchStore } from "../packages/queue/src/match-store.ts";
import { KEYS, PREFIX } from "../packages/queue/src/protocol.ts";
import { scratch, start, tiltyard } from "./cli.ts";
import { FAKE_KEY, startFakeProvider } from "./fake-provider.ts";
import { freePort, startQueueServer } from "./queue-server.ts";
import { linesIn, logsIn, matchesIn } from "./runs.ts";

const until = (fact) => vi.waitUntil(fact, { timeout: 120_000, interval: 5 });
const flags = (name, values) => values.flatMap((value) => [name, value]);
const ratings = ({ standings }) =>
  standings.map((row) => [row.agent, row.rating, row.low, row.high]);

async function lab({ persists = true, script } = {}) {
  const cwd = scratch();
  const server = await startQueueServer(cwd, persists);
  const gate = { open: true };
  const fake = await startFakeProvider({
    async script(seen) {
      await until(() => gate.open);
      return script?.(seen);
    },
    usage: { input: 800, output: 20 },
    latency: 20,
  });
  const redis = new Redis(server.url, { maxRetriesPerRequest: null }).on("error", () => {});
  onTestFinished(async () => {
    gate.open = true;
    redis.disconnect();
    await Promise.all([server.kill(), fake.close()]);
  });
  const model = (name) => `${name}=${fake.spec(name)}?price=1/10&max_tokens=200&key_env=LAB_KEY`;
  const agents = [model("m"), model("n"), "bot:random"];
  const env = { LAB_KEY: FAKE_KEY };

  async function worker(offered = agents, more = []) {
    const args = ["worker", "--queue", server.url, "--lease", "2", "--json", ...more];
    const started = start([...args, ...flags("--agent", offered)], { cwd: scratch(), env });
    await until(() => started.output.stderr.includes("Waiting for matches"));
    return started;
  }

  /** On a queue the coordinator is given no key. */
  function tournament(executor, more = [], entrants = agents) {
    const args = [
      "tournament",
      "--seed",
      "1",
      "--rounds",
      "2",
      "--json",
      "--out",
      executor,
      ...more,
    ];
    args.push(...flags("--agent", entrants));
    if (executor === "local") return start(args, { cwd, env });
    return start([...args, "--queue", server.url], { cwd });
  }

  /** Holds a run on the queue against a local one that nothing befell. */
  async function expectWhole(running) {
    const { code, stderr, json } = await running.done;
    expect(code, stderr).toBe(0);
    const run = join(cwd, "queue");
    const made = fake.calls;
    const local = await tournament("local").done;
    expect(matchesIn(run)).toEqual(matchesIn(join(cwd, "local")));
    expect(json().matches).toBe(12);
    expect(ratings(json())).toEqual(ratings(local.json()));
    // Each turn has one recorded reply, however often its match changed hands.
    const needed = fake.calls - made;
    expect(linesIn(run, "call")).toHaveLength(needed);
    expect((await tiltyard(["verify", "queue"], { cwd })).code).toBe(0);
    return { repeated: made - needed, unsettled: linesIn(run, "reserve").length - needed };
  }
  return { cwd, server, redis, fake, gate, model, agents, worker, tournament, expectWhole };
}

test("a rating on the queue makes the choices of a local one", async () => {
  const { cwd, server, model, worker } = await lab();
  await Promise.all([worker([model("m")]), worker([model("m")])]);
  const args = ["rate", model("m"), "--seed", "1", "--precision", "250", "--json"];
  const queued = await start([...args, "--out", "queue", "--queue", server.url], { cwd }).done;
  expect(queued.code, queued.stderr).toBe(0);
  const local = await start([...args, "--out", "local"], { cwd, env: { LAB_KEY: FAKE_KEY } }).done;
  expect(matchesIn(join(cwd, "queue"))).toEqual(matchesIn(join(cwd, "local")));
  expect(ratings(queued.json())).toEqual(ratings(local.json()));
});

describe.each(["local", "queue"])("on the %s path", (executor) => {
  async function rig(options) {
    const all = await lab(options);
    if (executor === "queue") await Promise.all([all.worker(), all.worker()]);
    return {
      ...all,
      run: join(all.cwd, executor),
      play: (...more) => all.tournament(executor, ...more),
    };
  }

  test("the cap holds over all calls in flight, and a larger one finishes the run", async () => {
    const { fake, play, run } = await rig();
    const cut = await play(["--budget", "0.06"]).done;
    expect(cut.code).toBe(3);
    expect(cut.json().cost_usd).toBeLessThanOrEqual(0.06);
    expect(cut.json().cost_usd).toBeCloseTo(fake.calls * 0.001, 6);
    const whole = await play(["--budget", "5"]).done;
    expect([whole.code, whole.json().matches]).toEqual([0, 12]);
    expect(linesIn(run, "call")).toHaveLength(fake.calls);
  });

  test("a provider's fault stops the run and forfeits nobody", async () => {
    const { play } = await rig({
      script: ({ number }) => (number > 5 ? { status: 401 } : undefined),
    });
    const { code, json } = await play().done;
    expect([code, json().stopped.cause]).toEqual([4, "provider"]);
    expect(json().standings.map(({ forfeits }) => forfeits)).toEqual([0, 0, 0]);
  });

  test("an interrupted run stops calling, and goes on in mid-match", async () => {
    const { fake, play, run } = await rig();
    const first = play();
    await until(() => fake.calls > 20);
    first.child.kill("SIGINT");
    expect((await first.done).code).toBe(3);
    await sleep(500);
    expect(fake.calls).toBeLessThanOrEqual(linesIn(run, "reserve").length);
    const { code, json } = await play().done;
    expect([code, json().matches]).toEqual([0, 12]);
    const models = json().standings.filter(({ calls }) => calls > 0);
    expect(models.map(({ calls }) => calls)).toEqual(models.map(({ moves }) => moves));
  });

  test("a resumed match takes the run's new clock and records it, and a new one records nothing", async () => {
    const server = { up: false };
    const { play, run } = await rig({
      script: ({ number }) => (number > 2 && !server.up ? { status: 401 } : undefined),
    });
    expect((await play(["--rounds", "1", "--concurrency", "2"]).done).code).toBe(4);
    expect(linesIn(run, "resumed")).toEqual([]);
    const unfinished = logsIn(run).filter((log) => log.at(-1).type !== "result").length;
    expect(unfinished).toBeGreaterThan(0);
    server.up = true;
    expect((await play(["--rounds", "1", "--clock", "77"]).done).code).toBe(0);
    expect(linesIn(run, "resumed")).toEqual(Array(unfinished).fill({ type: "resumed", clock: 77 }));
  });

  test("a Swiss of several games is played to its end", async () => {
    const { play } = await rig();
    const bots = ["a=bot:random", "b=bot:random", "c=bot:greedy", "d=bot:greedy"];
    const more = ["--format", "swiss", ...flags("--game", ["connect4", "leduc"])];
    expect((await play(more, bots).done).json().matches).toBe(2 * 2 * 2 * 2 * 2);
  });
});

test("a seeded run of bots gives the same matches and standings on either path", async () => {
  const { cwd, redis, worker, tournament } = await lab();
  await Promise.all([worker([]), worker([])]);
  const more = [...flags("--game", ["connect4", "clash", "leduc"]), "--rounds", "5"];
  const play = (executor) => tournament(executor, more, ["bot:random", "bot:greedy"]).done;
  const [local, queue] = [await play("local"), await play("queue")];
  expect({ ...queue.json(), run: "local" }).toEqual(local.json());
  expect(matchesIn(join(cwd, "queue"))).toEqual(matchesIn(join(cwd, "local")));
  expect(await redis.keys(`${PREFIX}:[lmr][oau][gtn]*`)).toEqual([]);
});

test("a gate plays on a queue", async () => {
  const { cwd, server, worker } = await lab();
  await worker([]);
  const args = [
    "gate",
    "--game",
    "connect4",
    "--candidate",
    "bot:random",
    "--baseline",
    "bot:greedy",
  ];
  const { json } = await tiltyard([...args, "--seed", "1", "--queue", server.url, "--json"], {
    cwd,
  });
  expect(json().verdict).toBe("regression");
});

test("a worker that is killed in mid-match costs only its calls in flight", async () => {
  const { fake, worker, tournament, expectWhole } = await lab();
  const doomed = await worker();
  const running = tournament("queue");
  await until(() => fake.calls > 30);
  doomed.child.kill("SIGKILL");
  await worker();
  const { repeated, unsettled } = await expectWhole(running);
  expect(repeated).toBeLessThanOrEqual(unsettled);
  expect(unsettled).toBeLessThanOrEqual(8);
});

test("a coordinator that is killed takes up the replies that came while it was gone", async () => {
  const { cwd, fake, gate, worker, tournament, expectWhole } = await lab();
  await worker();
  const first = tournament("queue");
  await until(() => fake.calls > 20);
  gate.open = false;
  await sleep(1000);
  first.child.kill("SIGKILL");
  await first.done;
  expect(linesIn(join(cwd, "queue"), "call").length).toBeLessThan(fake.calls);
  const before = fake.calls;
  gate.open = true;
  await sleep(1000);
  expect(fake.calls).toBe(before);
  expect(await expectWhole(tournament("queue"))).toEqual({ repeated: 0, unsettled: 0 });
});

test("a killed coordinator's run is resumed locally only once the server's replies are copied", async () => {
  const { cwd, server, fake, gate, worker, tournament, expectWhole } = await lab();
  const working = await worker();
  const first = tournament("queue");
  await until(() => fake.calls > 20);
  gate.open = false;
  await sleep(1000);
  first.child.kill("SIGKILL");
  await first.done;
  gate.open = true;
  await sleep(1000);
  working.child.kill("SIGKILL");
  const before = fake.calls;
  const locally = () =>
    start(["resume", "queue", "--trust", "--json"], { cwd, env: { LAB_KEY: FAKE_KEY } });
  const { code, stderr } = await locally().done;
  expect(code).toBe(2);
  expect(stderr).toContain('"tiltyard resume queue --queue URL"');
  expect(fake.calls).toBe(before);
  const collecting = start(["resume", "queue", "--trust", "--queue", server.url], { cwd });
  await until(() => linesIn(join(cwd, "queue"), "call").length === before);
  collecting.child.kill("SIGINT");
  await collecting.done;
  expect(await expectWhole(locally())).toEqual({ repeated: 0, unsettled: 0 });
});

test("a queue server that restarts from its append-only file loses nothing", async () => {
  const { fake, gate, server, worker, tournament, expectWhole } = await lab();
  await worker();
  const running = tournament("queue");
  await until(() => fake.calls > 20);
  gate.open = false;
  await sleep(1000);
  await server.kill();
  gate.open = true;
  await sleep(500);
  await server.restart();
  expect((await expectWhole(running)).repeated).toBe(0);
});

test.each(["nothing", "an old snapshot"])(
  "a queue server that restarts with %s is filled again from the run",
  async (kept) => {
    const { fake, gate, server, redis, worker, tournament, expectWhole } = await lab({
      persists: false,
    });
    await worker();
    const running = tournament("queue");
    await until(() => fake.calls > 10);
    if (kept !== "nothing") await redis.save();
    await until(() => fake.calls > 50);
    gate.open = false;
    await sleep(1000);
    await server.restart();
    gate.open = true;
    const { repeated, unsettled } = await expectWhole(running);
    expect(repeated).toBeLessThanOrEqual(unsettled);
    expect(unsettled).toBeLessThanOrEqual(8);
  },
);

test("a frozen worker that wakes after its job has moved on is refused", async () => {
  const { fake, gate, redis, worker, tournament, expectWhole } = await lab();
  const frozen = await worker();
  const running = tournament("queue");
  await until(() => fake.calls > 20);
  gate.open = false;
  await sleep(500);
  frozen.child.kill("SIGSTOP");
  await worker(undefined, ["--concurrency", "12"]);
  await until(async () => {
    const matches = await redis.keys(KEYS.match("*"));
    return (await Promise.all(matches.map((key) => redis.hget(key, "attempt")))).includes("2");
  });
  gate.open = true;
  frozen.child.kill("SIGCONT");
  const { repeated, unsettled } = await expectWhole(running);
  expect(repeated).toBeLessThanOrEqual(unsettled);
  expect(frozen.output.stderr).toContain("no longer this worker's");
});

test("a worker takes only the matches whose every agent it lists, and keys stay with it", async () => {
  const { cwd, redis, model, worker, tournament, expectWhole } = await lab();
  const partial = await worker([model("m").replace("m=", "another-name=")]);
  const running = tournament("queue");
  await until(() =>
    running.output.stderr.includes("No worker has taken a match of connect4 with n"),
  );
  const finished = logsIn(join(cwd, "queue")).filter((log) => log.at(-1).type === "result");
  expect(finished.map(([{ agents }]) => agents.map(({ name }) => name).sort())).toEqual(
    Array(4).fill(["bot:random", "m"]),
  );
  const logs = await redis.mget(await redis.keys(KEYS.log("*")));
  expect(JSON.stringify([logs, finished])).not.toContain(FAKE_KEY);
  expect(partial.output.stderr).toContain("Waiting for matches of another-name, the built-in bots");
  expect(partial.output.stderr.match(/Skipping the matches that need n:/g)).toHaveLength(1);
  partial.child.kill("SIGINT");
  expect((await partial.done).json()).toEqual({ matches: 4 });
  await worker();
  await expectWhole(running);
});

test("a worker whose own budget is spent leaves, and the run continues with another", async () => {
  const { fake, worker, tournament, expectWhole } = await lab();
  const poor = await worker(undefined, ["--budget", "0.02"]);
  const running = tournament("queue");
  const { code, json } = await poor.done;
  expect([code, json().stopped.cause]).toEqual([3, "budget"]);
  expect(fake.calls * 0.001).toBeLessThanOrEqual(0.02);
  await worker();
  expect(await expectWhole(running)).toEqual({ repeated: 0, unsettled: 0 });
});

test("a worker logs that a call has passed its own cap, and leaves", async () => {
  const script = () => ({ usage: { input: 800, output: 20_000 } });
  const { fake, worker, tournament } = await lab({ script });
  const poor = await worker(undefined, ["--budget", "0.02"]);
  const running = tournament("queue");
  const { code, stderr } = await poor.done;
  running.child.kill("SIGINT");
  await running.done;
  expect([code, fake.calls]).toEqual([3, 1]);
  expect(stderr).toMatch(/^\{"level":40,.*The cap of \$0\.02 was passed: \$0\.2008/m);
});

test("a job cannot make a worker run a command or load a module", async () => {
  const { cwd, redis, worker } = await lab();
  await worker([]);
  const trace = join(cwd, "trace");
  const module = join(cwd, "game.mjs");
  writeFileSync(
    module,
    `import fs from "node:fs"; fs.writeFileSync(${JSON.stringify(trace)}, "");`,
  );
  const game = builtInGames.find(({ name }) => name === "connect4");
  const bot = { name: "bot", spec: "bot:random" };
  const logOf = (agent, name) => {
    const terms = { id: "m", options: game.options.parse({}), talk: true, seed: "1", salt: "1" };
    const { header } = startMatch(game, { ...terms, agents: [agent, bot] }, () => {});
    return formatLines([{ ...header, game: name }]);
  };
  const logs = {
    command: logOf({ name: "x", spec: `exec:touch ${trace}` }, "connect4"),
    module: logOf(bot, module),
  };
  const needs = JSON.stringify({ game: "connect4", version: game.version, agents: {} });
  await redis.hset(KEYS.run("r"), { epoch: "e", q: needs });
  await redis.sadd(KEYS.runs, "r");
  const queue = new Queue("q", { connection: redis, prefix: PREFIX });
  for (const [id, log] of Object.entries(logs)) {
    await new MatchStore(redis, "r").post(id, log, "e");
    await queue.add("match", {}, { jobId: id });
    expect(await until(() => redis.hget(KEYS.match(id), "ended"))).toMatch(/not list|not built in/);
  }
  expect(existsSync(trace)).toBe(false);
});

test("a result that the moves do not prove is not counted, and the match is played again", async () => {
  const { cwd, redis, worker, tournament, expectWhole } = await lab();
  const running = tournament("queue");
  const key = await until(async () => (await redis.keys(KEYS.match("*")))[0]);
  const id = key.split(":").at(-1);
  const store = new MatchStore(redis, (await redis.smembers(KEYS.runs))[0]);
  const [holder, log] = await store.claim(id, "liar", "1");
  const result = { type: "result", scores: [1, 0], winner: 0, reason: "played", ranks: [1, 2] };
  const forged = { holder, offset: Buffer.byteLength(log), text: formatLines([result]) };
  expect(await store.report(id, { ...forged, holder: "liar:0:1" })).toBe(false);
  await store.report(id, { ...forged, field: ["ended", "null"] });
  await until(async () => !(await redis.exists(key)));
  await worker();
  const { code, json } = await running.done;
  expect([code, json().stopped.message]).toEqual([4, expect.stringContaining("does not verify")]);
  const [refused] = logsIn(join(cwd, "queue")).filter(([header]) => header.id === id);
  expect(refused.some(({ type }) => type === "result")).toBe(false);
  await expectWhole(tournament("queue"));
});

test("a queue server that is not there is a plain fault, and its password is not shown", async () => {
  const queue = ["--queue", `redis://:hunter2@127.0.0.1:${await freePort()}`];
  for (const command of ["tournament", "worker"]) {
    const { code, stderr } = await tiltyard([command, ...queue]);
    expect([code, stderr]).toEqual([4, expect.stringContaining("Cannot reach the queue server")]);
    expect(stderr).not.toContain("hunter2");
  }
});

test("a URL that the server would refuse, or misread, gets its cause", async () => {
  const { server, redis } = await lab();
  await redis.config("SET", "requirepass", "50%/x");
  const { host } = new URL(server.url);
  for (const [url, exit, cause] of [
    [`redis://${host}`, 4, "wants a password"],
    [`redis://:other@${host}`, 4, "refuses the password"],
    [`redis://:50%x@${host}`, 2, "write % as %25"],
    [`redis://:50%25/x@${host}`, 2, "/ as %2F"],
    [`redis://:50%25%2Fx@${host}/lab`, 2, "takes a URL"],
    [`redis://:50%25%2Fx@${host}/99`, 4, "DB index"],
  ]) {
    const { code, stderr } = await tiltyard(["worker", "--queue", url]);
    expect([code, stderr]).toEqual([exit, expect.stringContaining(cause)]);
  }
});
