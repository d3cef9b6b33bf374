// Real model servers that end with the test. Each has its own port and folder, and one thread.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished, vi } from "vitest";
import { scratch } from "./cli.ts";
import { freePort } from "./queue-server.ts";

/** The GGUF of a model that `.ci/run` has downloaded. */
export function trainedModel(name) {
  const file = join(process.env.TILTYARD_MODELS ?? "", `${name}.gguf`);
  if (existsSync(file)) return file;
  throw new Error(`This test needs ${name}.gguf in the folder that TILTYARD_MODELS names.`);
}

function environment(folder) {
  return { PATH: process.env.PATH, HOME: folder, OMP_NUM_THREADS: "1" };
}

async function launch(command, args, env, health) {
  // Ollama starts a process for each model, so the whole group is ended.
  const child = spawn(command, args, { env, stdio: "ignore", detached: true });
  await once(child, "spawn").catch(() => {
    throw new Error(`This test needs ${command} on PATH.`);
  });
  onTestFinished(() => void process.kill(-child.pid, "SIGKILL"));
  const isUp = async () => (await fetch(health).catch(() => {}))?.ok;
  await vi.waitUntil(isUp, 60_000);
}

/** Starts llama-server with a GGUF, and gives its address. */
export async function startLlamaServer(model, context) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const flags = `--host 127.0.0.1 --port ${port} -c ${context} -np 1 -t 1 --jinja --offline`;
  const args = ["-m", model, ...flags.split(" ")];
  await launch("llama-server", args, environment(scratch()), `${url}/health`);
  return url;
}

/** Starts Ollama with one model, made from these lines of a Modelfile, and gives its address. */
export async function startOllama(name, lines) {
  const folder = scratch();
  const url = `http://127.0.0.1:${await freePort()}`;
  const env = { ...environment(folder), OLLAMA_HOST: url, OLLAMA_NO_CLOUD: "1" };
  await launch("ollama", ["serve"], env, url);
  writeFileSync(join(folder, "Modelfile"), [...lines, "PARAMETER num_thread 1"].join("\n"));
  await promisify(execFile)("ollama", ["create", name], { cwd: folder, env });
  return url;
}
