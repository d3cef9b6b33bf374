import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { playMatch } from "@tiltyard/host";
import { Tokens } from "@tiltyard/mcp";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { defineAgent, playAgent } from "../packages/tiltyard/src/index.ts";
import { httpAgent, playOut } from "./arena.ts";
import { scratch, start } from "./cli.ts";

/** Starts a match of Connect Four in a folder of its own. `told` gathers what the host says. */
function host(agents, options = {}) {
  const folder = scratch();
  vi.stubEnv("XDG_DATA_HOME", folder);
  onTestFinished(() => vi.unstubAllEnvs());
  const told = [];
  const report = playMatch({
    game: "connect4",
    agents: agents.map((agent) => defineAgent(agent.spec ? agent : { spec: agent }, folder)),
    out: join(folder, "match.jsonl"),
    notify: (message) => told.push(message),
    ...options,
  });
  return { report, told, read: (name) => readFileSync(join(folder, name), "utf8"), folder };
}

/** A process that has ended may wait a while to be reaped. */
function isRunning(pid) {
  const states = execFileSync("sh", ["-c", `ps -o stat= -p ${Number(pid)} || true`]).toString();
  return /^\s*[^Z\s]/.test(states);
}

const BACKGROUND = "sleep 300 & echo $! > child;";

describe("an exec: seat", () => {
  it("loses when its program crashes, and keeps the stderr beside the log", async () => {
    const { report, told, read } = host([`exec:${BACKGROUND} echo oops >&2; exit 3`, "bot:random"]);
    expect((await report).result).toMatchObject({ winner: 1, reason: "crashed" });
    expect(read("match.seat-0.stderr")).toBe("oops\n");
    expect(told.join()).toMatch(/exited with code 3\. oops/);
    expect(isRunning(read("child"))).toBe(false);
  });

  it("is reported by the error that crashed it, and not by the end of a stack", async () => {
    const { report, told } = host(["exec:node missing.mjs", "bot:random"]);
    await report;
    expect(told.join()).toMatch(/code 1\. Error: Cannot find module '.*missing\.mjs'$/);
  });

  it("loses on time when its program hangs, and leaves no process", async () => {
    const script = `trap '' TERM; ${BACKGROUND} echo "$TILTYARD_URL $TILTYARD_TOKEN" > seat; wait`;
    const { report, read } = host([`exec:${script}`, "bot:random"], { clock: 0.1 });
    const [url, token] = await vi.waitFor(
      () => /^(\S+)\/mcp (\S+)\n/.exec(read("seat")).slice(1),
      9000,
    );
    await (await httpAgent(url, token)).call("get_board");
    expect((await report).result).toMatchObject({ winner: 1, reason: "timeout" });
    expect(isRunning(read("child"))).toBe(false);
  });

  it.each(["yes", "yes >&2"])("loses when it floods its output with `%s`", async (command) => {
    const { report, told, folder } = host(["bot:random", `exec:${command}`]);
    expect((await report).result).toMatchObject({ winner: 0, reason: "crashed" });
    expect(told.join()).toMatch(/more than 16 MiB/);
    const kept = statSync(join(folder, "match.seat-1.stderr"), { throwIfNoEntry: false });
    expect(kept?.size ?? 0).toBeLessThanOrEqual(16 * 2 ** 20);
  });

  it("leaves the match unfinished when it reports its provider's fault", async () => {
    const { report } = host(["exec:exit 75", "bot:random"]);
    expect(await report).toMatchObject({ result: null, stopped: { cause: "provider" } });
  });

  it("gets only the variables that are its own or named", async () => {
    vi.stubEnv("NAMED_KEY", "1");
    vi.stubEnv("OTHER_KEY", "2");
    const { report, read } = host([{ spec: "exec:env > env", env: ["NAMED_KEY"] }, "bot:random"]);
    await report;
    const fromShell = /^(PWD|OLDPWD|SHLVL|_)$/;
    const names = read("env")
      .match(/^\w+(?==)/gm)
      .filter((name) => !fromShell.test(name));
    const own = ["TILTYARD_GAME", "TILTYARD_TOKEN", "TILTYARD_URL"];
    expect(names.sort()).toEqual(["HOME", "NAMED_KEY", "PATH", ...own]);
  });

  it("is refused before the match if its program is not there", async () => {
    const { report, folder } = host(["exec:pyhton-x agent.py", "bot:random"]);
    await expect(report).rejects.toThrow(/pyhton-x was not found/);
    expect(existsSync(join(folder, "match.jsonl"))).toBe(false);
  });

  it("does not outlive a host that is killed", async () => {
    const cwd = scratch();
    const { child } = start(["match", "connect4", `exec:${BACKGROUND} wait`, "bot:random"], {
      cwd,
    });
    const pid = await vi.waitFor(
      () => /\d+/.exec(readFileSync(join(cwd, "child"), "utf8"))[0],
      30_000,
    );
    expect(isRunning(pid)).toBe(true);
    child.kill("SIGKILL");
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false), 5000);
  });
});

describe("a remote: seat", () => {
  const invitation = (told, index = 0) =>
    vi.waitFor(() => /to (\S+)\/mcp(?: with the token (\w+))?/.exec(told[index]).slice(1), 9000);

  it("waits for its agent however short the clock, and then says that no match is left", async () => {
    const { report, told, read } = host(["remote:ada", "bot:random"], { clock: 0.05 });
    const [url, token] = await invitation(told);
    await new Promise((resolve) => setTimeout(resolve, 150));
    const ada = await httpAgent(url, token);
    expect((await ada.call("join_match", { game: "connect4" })).status).toBe("your_turn");
    await vi.waitFor(async () => expect((await ada.call("get_board")).status).toBe("finished"));
    expect(await ada.refusal("join_match", { game: "connect4" })).toMatch(/No match is left/);
    expect((await report).result.reason).toBe("timeout");
    expect(read("match.jsonl")).not.toContain(token);
  });

  it("gives one name in two seats a token for each", async () => {
    const { report, told } = host(["remote:ada", "remote:ada"]);
    const play = async (index) => {
      const agent = await httpAgent(...(await invitation(told, index)));
      return playOut(agent, await agent.call("join_match", { game: "connect4" }));
    };
    const observations = await Promise.all([0, 1].map(play));
    expect(observations.map(({ seat }) => seat).sort()).toEqual([0, 1]);
    expect((await report).result.reason).toBe("played");
  });

  it("goes by a data folder's tokens, and turns away one that is not on the schedule", async () => {
    const data = scratch();
    const [ada, eve] = ["ada", "eve"].map((name) => new Tokens(data).add(name));
    await expect(host(["remote:bob", "bot:random"], { data }).report).rejects.toThrow(/no token/);
    const { report, told } = host(["remote:ada", "bot:random"], { data });
    const [url] = await invitation(told);
    const play = (token) => playAgent(() => null, { url, token, game: "connect4" });
    expect(await play(eve)).toBeNull();
    expect((await play(ada)).result).toEqual((await report).result);
  });
});
