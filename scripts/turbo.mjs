import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = dirname(dirname(fileURLToPath(import.meta.url)));
export const windows = process.platform === "win32";
const launcher = join(root, "node_modules/turbo/bin/turbo");

/** Ends this process if the command fails. */
function run(command, args, env, stdout) {
  const options = { cwd: root, env: { ...process.env, ...env }, stdio: ["ignore", stdout, 2] };
  const { status } = spawnSync(command, args, { ...options, shell: windows && command === "npm" });
  if (status !== 0) process.exit(status ?? 1);
}

/** Installs if the tools are missing or the lockfile has changed, since turbo's cache is keyed by it. */
export function installTools() {
  const stamp = join(root, "node_modules/.tiltyard-lock");
  const lock = createHash("sha256")
    .update(fs.readFileSync(join(root, "package-lock.json")))
    .digest("hex");
  const justInstalled = ["install", "ci"].includes(process.env.npm_command);
  const stale = fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") !== lock;
  if (!fs.existsSync(launcher) || (stale && !justInstalled)) {
    const args = ["ci", "--prefix", ".", "--include=dev", "--ignore-scripts", "--no-audit"];
    const env = { npm_config_global: "false", npm_config_dry_run: "false" };
    run("npm", [...args, "--no-fund"], env, 2);
  }
  fs.writeFileSync(stamp, lock);
}

/** Runs tasks of turbo.json. An install from git runs turbo for a user, so telemetry is off. */
export function turbo(args, stdout = 1) {
  const env = { TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" };
  run(process.execPath, [launcher, "run", "--ui=stream", ...args], env, stdout);
}
