import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scratch, start, tiltyard } from "./cli.ts";
import { startFakeProvider } from "./fake-provider.ts";

const BOTS = ["bot:greedy", "bot:random"];
const rowsOf = (cwd, name) => readFileSync(join(cwd, name), "utf8").trimEnd().split("\n");

async function recorded(...more) {
  const cwd = scratch();
  const args = ["match", "connect4", ...BOTS, "--seed", "7", "--out", "m.jsonl", "--json", ...more];
  return { cwd, report: (await tiltyard(args, { cwd })).json() };
}

async function provider(options) {
  const fake = await startFakeProvider(options);
  onTestFinished(() => fake.close());
  return fake;
}

test("tiltyard alone plays a clash and prints a replay command that works", async () => {
  const cwd = scratch();
  const demo = await tiltyard([], { cwd });
  expect(demo.code).toBe(0);
  expect(demo.stdout).not.toContain("\x1b");
  const [, log] = /tiltyard replay (\S+)/.exec(demo.stdout);
  const [result] = /.*Scores: .*/.exec(demo.stdout);
  expect((await tiltyard(["replay", log], { cwd })).stdout).toContain(result);
});

test("Claude and a local model play a clash that verifies", async () => {
  const fake = await provider();
  const cwd = scratch();
  const agents = ["anthropic:claude-sonnet-5-6", "ollama:llama3.2:3b?constrain=true"];
  const played = await tiltyard(["match", "clash", ...agents, "--out", "m.jsonl"], {
    cwd,
    env: fake.env,
  });
  expect(played.stdout).toMatch(
    /claude-sonnet-5-6: \d+ calls, [\d,]+ tokens in, \d+ out, \$0\.0\d*[1-9]/,
  );
  expect(played.code).toBe(0);
  expect(rowsOf(cwd, "m.jsonl").join()).not.toContain(fake.env.ANTHROPIC_API_KEY);
  expect((await tiltyard(["verify", "m.jsonl", "--json"], { cwd })).json()).toMatchObject({
    ok: true,
    moves: fake.calls,
  });
});

test("a .env gives keys, but cannot redirect a key from the environment", async () => {
  const fake = await provider();
  const cwd = scratch();
  const { OPENAI_BASE_URL, OPENAI_API_KEY } = fake.env;
  const args = ["match", "connect4", "openai:gpt-6-luna", "bot:search"];
  writeFileSync(
    join(cwd, ".env"),
    `OPENAI_BASE_URL=${OPENAI_BASE_URL}\nOPENAI_API_KEY=${OPENAI_API_KEY}`,
  );
  const redirected = await tiltyard(args, { cwd, env: { OPENAI_API_KEY: "my-own-dummy" } });
  expect([redirected.code, fake.calls]).toEqual([2, 0]);
  expect((await tiltyard(args, { cwd })).code).toBe(0);
});

test("one seed gives one match, its opening included, and a log is never overwritten", async () => {
  const [one, other] = await Promise.all([
    recorded("--opening", "1, 2"),
    recorded("--opening", "1,2"),
  ]);
  expect(one.report).toMatchObject({
    game: "connect4",
    seed: "7",
    log: "m.jsonl",
    result: { reason: "played" },
  });
  expect(one.report.moves.slice(0, 2)).toEqual([
    { seat: 0, move: "1" },
    { seat: 1, move: "2" },
  ]);
  expect(other.report.moves).toEqual(one.report.moves);
  const before = rowsOf(one.cwd, "m.jsonl");
  expect((await tiltyard(["match", "connect4", ...BOTS, "--out", "m.jsonl"], one)).code).toBe(2);
  expect(rowsOf(one.cwd, "m.jsonl")).toEqual(before);
});

test.each([
  ["clsh bot:random bot:random", /Did you mean "clash"/],
  ["clash bot:serch bot:random", /Did you mean "search"/],
  ["clash anthropic:m bot:random", /ANTHROPIC_API_KEY/],
  ["connect4 ollama:m?strategy=cautios bot:random", /Did you mean "cautious"/],
  ["connect4 bot:random bot:random --option colums=5", /Did you mean "columns"/],
  ["connect4 bot:random bot:random --opening 9", /no column 9/],
  ["connect4 bot:random", /takes 2 agents/],
  ["connect4 bot:random bot:random --budget lots", /dollars/],
])("match %s exits 2 with the cause and writes nothing", async (words, message) => {
  const cwd = scratch();
  const { code, stderr } = await tiltyard(["match", ...words.split(" ")], { cwd });
  expect([code, stderr, readdirSync(cwd)]).toEqual([2, expect.stringMatching(message), []]);
});

test("verify passes a Windows copy, names an edited line, and tells an unfinished log apart", async () => {
  const { cwd } = await recorded();
  const rows = rowsOf(cwd, "m.jsonl");
  const verify = (name, text) => {
    writeFileSync(join(cwd, name), text);
    return tiltyard(["verify", name], { cwd });
  };
  const edited = rows.with(
    2,
    rows[2].replace(/"move":"(\d)"/, (_, move) => `"move":"${(move % 7) + 1}"`),
  );
  const [windows, bad, short, junk] = await Promise.all([
    verify("windows.jsonl", `\ufeff${rows.join("\r\n\r\n")}`),
    verify("edited.jsonl", edited.join("\n")),
    verify("short.jsonl", rows.slice(0, 3).join("\n")),
    verify("junk.jsonl", "hello"),
  ]);
  expect([windows.code, bad.code, short.code, junk.code]).toEqual([0, 1, 3, 1]);
  expect(bad.stdout).toContain("edited.jsonl, line 3:");
  expect((await tiltyard(["verify", ".", "--json"], { cwd })).json()).toMatchObject({
    verified: 2,
    failed: 2,
    unfinished: 1,
  });
});

describe("resume", () => {
  test("finishes a torn log with the moves that the bots would have played", async () => {
    const { cwd, report } = await recorded();
    const rows = rowsOf(cwd, "m.jsonl");
    writeFileSync(
      join(cwd, "torn.jsonl"),
      `${rows.slice(0, 3).join("\n")}\n${rows[3].slice(0, 20)}`,
    );
    expect((await tiltyard(["resume", "torn.jsonl", "--json"], { cwd })).json().moves).toEqual(
      report.moves,
    );
    expect((await tiltyard(["verify", "torn.jsonl"], { cwd })).code).toBe(0);
  });

  test("goes on after Ctrl-C by the printed command, and repeats no finished call", async () => {
    const fake = await provider({
      script: ({ number }) => (number === 3 ? { hang: true } : undefined),
    });
    const options = { cwd: scratch(), env: fake.env };
    const running = start(
      ["match", "connect4", "openai:gpt-6-luna", "bot:random", "--out", "m.jsonl"],
      options,
    );
    await vi.waitUntil(() => fake.seen.some(({ number }) => number === 3), 30_000);
    expect((await tiltyard(["resume", "m.jsonl"], options)).stderr).toMatch(
      /being written by process/,
    );
    running.child.kill("SIGINT");
    const { code, stderr } = await running.done;
    expect(code).toBe(3);
    const resumed = await tiltyard(
      [.../tiltyard (resume .*)/.exec(stderr)[1].split(" "), "--json"],
      options,
    );
    expect(resumed.json().result.reason).toBe("played");
    expect(fake.calls).toBe(resumed.json().moves.filter(({ seat }) => seat === 0).length + 1);
  });

  test("keeps to the cap of the log until a larger one is given", async () => {
    const fake = await provider();
    const options = { cwd: scratch(), env: fake.env };
    const args = [
      "match",
      "connect4",
      "anthropic:claude-sonnet-5-6",
      "bot:random",
      "--out",
      "m.jsonl",
    ];
    expect((await tiltyard([...args, "--budget", "0.01"], options)).code).toBe(3);
    expect((await tiltyard(["resume", "m.jsonl"], options)).code).toBe(3);
    expect(fake.calls).toBe(0);
    expect((await tiltyard(["resume", "m.jsonl", "--budget", "1"], options)).code).toBe(0);
  });

  test("does not run the command in a stranger's log", async () => {
    const { cwd } = await recorded();
    const header = rowsOf(cwd, "m.jsonl")[0].replace(
      '"spec":"bot:greedy"',
      '"spec":"exec:touch ran"',
    );
    writeFileSync(join(cwd, "theirs.jsonl"), header);
    const { code, stderr } = await tiltyard(["resume", "theirs.jsonl"], { cwd });
    expect([code, stderr]).toEqual([2, expect.stringMatching(/touch ran.*--trust/)]);
    expect(existsSync(join(cwd, "ran"))).toBe(false);
  });
});

test("fork keeps the first moves and plays on with other agents", async () => {
  const { cwd, report } = await recorded();
  const fork = (at) =>
    tiltyard(["fork", "m.jsonl", "--at", String(at), "bot:random", "bot:search", "--json"], {
      cwd,
    });
  const [forked, late] = await Promise.all([fork(2), fork(report.moves.length)]);
  expect(forked.json().moves.slice(0, 2)).toEqual(report.moves.slice(0, 2));
  expect(forked.json().result.winner).toBe(1);
  expect(late.json().error).toMatch(/ends the match/);
  expect((await tiltyard(["verify", forked.json().log], { cwd })).code).toBe(0);
});

describe("a person", () => {
  test("is told why a move is refused, never forfeits for it, can talk, and can resign", async () => {
    const { stdout, code } = await tiltyard(["match", "connect4", "human", "bot:random"], {
      input: "x\n9\n9\n4 # en garde\nresign\n",
    });
    expect(stdout).toMatch(
      /one column number.*no column 9.*plays 4 {2}"en garde".*human in seat 0 resigned/s,
    );
    expect(code).toBe(0);
  });

  test("is not shown a rival's secret move, and leaves the match resumable at the end of input", async () => {
    const cwd = scratch();
    const { stdout, code } = await tiltyard(
      ["match", "clash", "human", "bot:random", "--seed", "987654321", "--out", "m.jsonl"],
      { cwd },
    );
    expect(code).toBe(3);
    expect(stdout).not.toMatch(/plays|987654321/);
  });
});
