import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { ThreadPool } from "./thread-pool.ts";

const folder = mkdtempSync(join(tmpdir(), "threads-"));
const outfile = join(folder, "worker.mjs");

const WORKER = `
  import { threadId } from "node:worker_threads";
  import { serveTasks } from "./serve-tasks.ts";
  serveTasks({
    id: () => threadId,
    wait: (gate) => Atomics.wait(gate, 0, 0),
    fail: () => { throw "no such move"; },
    exit: () => process.exit(1),
  });`;

beforeAll(async () => {
  const stdin = { contents: WORKER, resolveDir: import.meta.dirname };
  const js = 'const require = (await import("node:module")).createRequire(import.meta.url);';
  await build({ stdin, outfile, bundle: true, platform: "node", format: "esm", banner: { js } });
});
afterAll(() => rmSync(folder, { recursive: true }));

function poolOf(options) {
  const pool = new ThreadPool({ script: pathToFileURL(outfile), size: 1, ...options });
  onTestFinished(() => pool.close());
  return pool;
}

const closedGate = () => new Int32Array(new SharedArrayBuffer(4));

test("a group that is stuck delays no other, and closing fails all that it holds", async () => {
  const pool = poolOf();
  const stuck = Promise.allSettled([1, 2].map(() => pool.run("wait", closedGate())));
  const ids = await Promise.all([1, 2, 3].map(() => pool.run("id")));
  expect(new Set(ids).size).toBe(1);
  await pool.close();
  const messages = (await stuck).map(({ reason }) => reason.message);
  expect(messages).toEqual(Array(2).fill("The thread pool is closed."));
});

test("a task that throws or ends its thread fails alone", async () => {
  const pool = poolOf();
  await expect(pool.run("fail")).rejects.toThrow("no such move");
  await expect(pool.run("exit")).rejects.toThrow("A thread exited during a task.");
  expect(await pool.run("id")).toBeGreaterThan(0);
});

test("a task that takes too long fails", async () => {
  const pool = poolOf({ timeout: 0.05 });
  await expect(pool.run("wait", closedGate())).rejects.toThrow("over 0.05 seconds");
});

test("a caller that gives up does not wait for its task", async () => {
  const controller = new AbortController();
  const task = poolOf().run("wait", closedGate(), { signal: controller.signal });
  controller.abort(new Error("The match is over."));
  await expect(task).rejects.toThrow("The match is over.");
});

test("a pool of no threads runs its tasks on the calling thread", async () => {
  expect(await poolOf({ size: 0, inline: { id: () => 0 } }).run("id")).toBe(0);
});
