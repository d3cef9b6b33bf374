// Claude Code, Codex and Gemini CLI call their makers' servers whatever their base URL is. So their
// tests run in a network namespace that has only loopback, with the arena and the fake model.
// Needs Linux, `unshare` and `ip`.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir, networkInterfaces } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const CLIENTS = [
  "@anthropic-ai/claude-code@2.1.358",
  "@openai/codex@0.177.4",
  "@google/gemini-cli@0.72.0",
];

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const CACHE = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
export const TOOLS = process.env.TILTYARD_TOOLS ?? join(CACHE, "tiltyard-tools");
const FOLDER = join(TOOLS, "clients");

function installClients() {
  const stamp = join(FOLDER, ".packages");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === CLIENTS.join(" ")) return;
  const flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", "--prefix", FOLDER, "--save-exact", ...flags, ...CLIENTS]);
  // The one install script that is needed. It links this platform's binary.
  const script = join(FOLDER, "node_modules/@anthropic-ai/claude-code/install.cjs");
  execFileSync(process.execPath, [script]);
  writeFileSync(stamp, CLIENTS.join(" "));
}

/** Runs a command in a new namespace, with `claude`, `codex` and `gemini` on its PATH. */
function runLoopbackOnly(words) {
  installClients();
  const PATH = join(FOLDER, "node_modules", ".bin") + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, TILTYARD_LOOPBACK_ONLY: "1" };
  const args = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  return new Promise((resolve) => {
    execFile("unshare", [...args, ...words], { cwd: ROOT, env }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/**
 * Wraps all the tests of a `*.system.test.ts` file: `loopbackOnly(import.meta.url, () => { it(...) })`.
 * Outside the namespace the file is one test, which runs the file again inside. Only there is
 * `defineTests` called, and only there are the clients on PATH. TILTYARD_TESTS picks tests by name.
 */
export function loopbackOnly(fileUrl, defineTests) {
  if (process.env.TILTYARD_LOOPBACK_ONLY) {
    expect(Object.keys(networkInterfaces())).toEqual(["lo"]);
    defineTests();
    return;
  }
  it("passes in a network namespace that has only loopback", async () => {
    const { code, stdout, stderr } = await runLoopbackOnly([
      ...[process.execPath, join(ROOT, "node_modules/vitest/vitest.mjs"), "run"],
      ...[fileURLToPath(fileUrl), "--reporter=verbose", "-t", process.env.TILTYARD_TESTS ?? ""],
    ]);
    expect(code, stdout + stderr).toBe(0);
    console.log(stdout);
  });
}
