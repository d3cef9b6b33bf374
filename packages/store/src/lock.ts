import {
  mkdirSync,
  readdirSync,
  rmdirSync,
  rmSync,
  statSync,
  utimes,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { InputError } from "@tiltyard/engine";

const HEARTBEAT = 5_000;
const STALE_AFTER = 30_000;

function isAlive(path: string, pid: number, host: string): boolean {
  if (host !== encodeURIComponent(hostname())) {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats !== undefined && Date.now() - stats.mtimeMs < STALE_AFTER;
  }
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

const held = new Set<string>();

/**
 * Takes the sole right to write `what`, and returns a function that releases it. Each contender leaves a
 * claim in `folder` and backs off if it finds another that is alive. Unlike a lock that goes stale
 * by age alone, a claim is free the moment that its process is killed, and safe while it is frozen.
 */
export function takeLock(folder: string, what: string): () => void {
  const own = `${process.pid}@${encodeURIComponent(hostname())}`;
  const claim = resolve(folder, own);
  if (held.has(claim)) throw new InputError(`${what} is already being written by this process.`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(claim, "");
  held.add(claim);
  const heartbeat = setInterval(
    () => utimes(claim, new Date(), new Date(), () => {}),
    HEARTBEAT,
  ).unref();
  function release(): void {
    clearInterval(heartbeat);
    held.delete(claim);
    rmSync(claim, { force: true });
    try {
      rmdirSync(folder);
    } catch {
      // Another contender's claim is in it.
    }
  }
  for (const name of readdirSync(folder).filter((name) => name !== own)) {
    const [, pid, host] = /^(\d+)@(.*)$/.exec(name) ?? [];
    if (host === undefined) continue;
    if (isAlive(join(folder, name), Number(pid), host)) {
      release();
      throw new InputError(
        `${what} is being written by process ${pid} on ${host}. Wait for it, or stop it.`,
      );
    }
    rmSync(join(folder, name), { force: true });
  }
  return release;
}
