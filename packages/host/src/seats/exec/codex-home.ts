// Codex ignores OPENAI_BASE_URL and reads the address from its config, so it is given a copy of that.
import { cpSync, existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { InputError } from "@tiltyard/engine";
import { readText, userFolder } from "@tiltyard/store";
import type { Agent } from "../../specs/agent.ts";

/** What bears on how Codex plays, beside config.toml. Its sign-in and its history are left out. */
const COPIED = ["AGENTS.md", "AGENTS.override.md", "rules", "skills"];

function userCodexHome({ hosting }: Agent): string {
  const named = hosting?.env?.includes("CODEX_HOME") && process.env.CODEX_HOME;
  return named || join(homedir(), ".codex");
}

/** Throws an InputError if the config sends the key to a server that the host does not know of. */
export function codexConfig(agent: Agent): string {
  const path = join(userCodexHome(agent), "config.toml");
  const config = existsSync(path) ? readText(path, 2 ** 20) : "";
  if (!/^\s*openai_base_url\s*=/m.test(config)) return config;
  throw new InputError(
    `${path} sets openai_base_url, so the calls of ${agent.name} cannot be metered. Move the address to OPENAI_BASE_URL, or set meter: false.`,
  );
}

/** Makes a CODEX_HOME that sends model calls to `url`. The caller removes it. */
export function makeCodexHome(agent: Agent, url: string): string {
  const config = codexConfig(agent);
  // Codex installs no helper programs under the system's temporary folder.
  const parent = join(userFolder(), "codex");
  mkdirSync(parent, { recursive: true });
  const home = mkdtempSync(join(parent, "seat-"));
  for (const name of COPIED) {
    const source = join(userCodexHome(agent), name);
    if (existsSync(source)) cpSync(source, join(home, name), { recursive: true });
  }
  // Some models are offered OpenAI's web search by default, which is billed apart from tokens.
  const search = /^\s*web_search\s*=\s*["']/m.test(config) ? "" : 'web_search = "disabled"\n';
  writeFileSync(join(home, "config.toml"), `openai_base_url = "${url}"\n${search}${config}`);
  return home;
}
