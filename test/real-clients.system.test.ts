// Claude Code, Codex and Gemini CLI take the set-up that we print, and then play a match from
// another folder in a new shell.
import { execFile } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it, vi } from "vitest";
import { startArena } from "./arena.ts";
import { scratch, tiltyard } from "./cli.ts";
import { loopbackOnly } from "./loopback-only.ts";
import { checkout } from "./pages.ts";
import { startScriptedModel } from "./scripted-model.ts";

const KEY = "dummy-key";
const PLAYED = '"reason":"played"';

const codexModel = (url) =>
  `-m fake -c model_provider=fake -c 'model_providers.fake={name="fake",base_url="${url}/v1",env_key="CODEX_API_KEY"}'`;

/** Each client's command to play without a terminal, against the model at an address. */
const PLAY = {
  "claude-code": (url) =>
    `ANTHROPIC_BASE_URL=${url} ANTHROPIC_API_KEY=${KEY} ENABLE_TOOL_SEARCH=false claude -p Play --allowedTools mcp__tiltyard`,
  codex: (url) =>
    `CODEX_API_KEY=${KEY} codex exec --skip-git-repo-check ${codexModel(url)} -c mcp_servers.tiltyard.required=true -c 'mcp_servers.tiltyard.default_tools_approval_mode="approve"' Play`,
  "gemini-cli": (url) =>
    `GOOGLE_GEMINI_BASE_URL=${url} GEMINI_API_KEY=${KEY} GEMINI_CLI_TRUST_WORKSPACE=true gemini -m gemini-2.5-flash -p Play`,
};

/** A user with an empty home. Each command gets a new shell in a new folder. */
function newUser() {
  const home = scratch();
  for (const folder of [".codex", ".gemini"]) mkdirSync(join(home, folder));
  const signedIn = { security: { auth: { selectedType: "gemini-api-key" } } };
  writeFileSync(join(home, ".gemini/settings.json"), JSON.stringify(signedIn));
  async function sh(line, more = {}, onOutput = () => {}) {
    const env = { PATH: process.env.PATH, HOME: home, ...more };
    const run = promisify(execFile)("sh", ["-c", line], { cwd: scratch(), env, timeout: 90_000 });
    run.child.stdin.end();
    for (const stream of [run.child.stdout, run.child.stderr]) stream.on("data", onOutput);
    const { stdout, stderr } = await run;
    return stdout + stderr;
  }
  async function setUp(client, args, env = {}) {
    const { stdout, stderr } = await tiltyard(["mcp", "--setup", client, ...args], { env });
    if (stderr.includes("config.toml")) appendFileSync(join(home, ".codex/config.toml"), stdout);
    else await sh(stdout);
  }
  return { sh, setUp };
}

function logsIn(data) {
  const folder = join(data, "matches");
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return files.map((file) => readFileSync(join(folder, file), "utf8"));
}

/** `play` is given the model's address, and must finish one match in the arena of `data`. */
async function expectMatch(data, play) {
  const model = await startScriptedModel((turn) => {
    if (turn === 0) return ["join_match", { game: "connect4", opponent: "bot:greedy", seed: "1" }];
    if (turn > 21 || logsIn(data).some((log) => log.includes(PLAYED))) return undefined;
    return ["make_move", { turn, move: `${1 + (turn % 7)}` }];
  });
  const output = await play(model.url);
  expect(logsIn(data), output).toEqual([expect.stringContaining(PLAYED)]);
  expect(model.requests.at(-1)).toContain("1 2 3 4 5 6 7");
}

loopbackOnly(import.meta.url, () => {
  it.each(Object.keys(PLAY))("%s plays over HTTP", async (client) => {
    const { url, data, token } = await startArena();
    const { sh, setUp } = newUser();
    await setUp(client, ["--url", `${url}/mcp`], { TILTYARD_TOKEN: token("ada") });
    await expectMatch(data, (model) => sh(PLAY[client](model)));
  });

  it.each(Object.keys(PLAY))("%s plays on stdio", async (client) => {
    const data = join(scratch(), "ada's arena");
    const { sh, setUp } = newUser();
    await setUp(client, ["--data", data]);
    await expectMatch(data, (model) => sh(PLAY[client](model)));
  });

  it("codex signs in by OAuth, and plays", async () => {
    const { url, data, token } = await startArena();
    const { sh } = newUser();
    let printed = "";
    const added = sh(`codex mcp add tiltyard --url ${url}/mcp`, {}, (text) => {
      printed += text;
    });
    const [consent] = await vi.waitUntil(
      () => /http:\S+\/oauth\/authorize\S+(?=\s)/.exec(printed),
      30_000,
    );
    await fetch(consent, { method: "POST", body: new URLSearchParams({ token: token("ada") }) });
    await added;
    await expectMatch(data, (model) => sh(PLAY.codex(model)));
  });

  it.each([
    ["claude-code", "claude.sh"],
    ["codex", "codex.sh"],
  ])("the docs' exec: recipe works after --setup %s", async (client, file) => {
    const page = readFileSync(join(checkout, "docs/own-agent.md"), "utf8");
    const [recipe] = page.split(`$ cat ${file}\n`)[1].split(/\n\n|\n```/);
    const { url, data, token } = await startArena();
    const { sh, setUp } = newUser();
    await setUp(client, []);
    const seat = {
      TILTYARD_URL: `${url}/mcp`,
      TILTYARD_TOKEN: token("ada"),
      TILTYARD_GAME: "connect4",
    };
    await expectMatch(data, (model) =>
      sh(recipe.replace(/(codex exec.*?) \\\n/, `$1 ${codexModel(model)} \\\n`), {
        ...seat,
        ...{ ANTHROPIC_BASE_URL: model, ANTHROPIC_API_KEY: KEY },
        ...{ OPENAI_BASE_URL: `${model}/v1`, OPENAI_API_KEY: KEY, CODEX_API_KEY: KEY },
      }),
    );
  });
});
