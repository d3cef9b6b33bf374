// Builds dist/. Runs before start, test and pack.
// Everything goes to stderr, since `npm pack --silent` is read for the tarball's name.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { installTools, root, turbo, windows } from "./turbo.mjs";

// In a global install from a git URL, npm leaks --global into the install of its temporary clone
// and leaves the target as a link to that clone, which it then deletes.
function unlinkGlobalTarget() {
  if (process.env.npm_config_global !== "true" || !process.env._PACOTE_NO_PREPARE_) return;
  const found = spawnSync("npm", ["root", "--global"], { encoding: "utf8", shell: windows });
  const target = join(found.stdout.trim(), "tiltyard");
  if (!fs.lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (fs.realpathSync(target) !== fs.realpathSync(root)) return;
  fs.unlinkSync(target);
  fs.mkdirSync(target);
}

installTools();
unlinkGlobalTarget();
// A cache hit restores files but removes none, so stale chunks would be packed.
fs.rmSync(join(root, "dist"), { recursive: true, force: true });
turbo(["bundle", "--output-logs=errors-only"], 2);
