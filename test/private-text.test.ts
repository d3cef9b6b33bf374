// A marked secret in every setting that takes text, against every route that others can read.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { publicName } from "@tiltyard/arena";
import { formatLines, parseLog, startMatch, verifyLog } from "@tiltyard/engine";
import { newTerms, parseAgent } from "@tiltyard/host";
import { expect, it, onTestFinished, vi } from "vitest";
import { agentSettings } from "../packages/host/src/specs/settings.ts";
import { startWatch } from "../packages/serve/src/page/watch.ts";
import {
  exportPath,
  gameEntry,
  loadConfig,
  loadGame,
  readRun,
  runTournament,
} from "../packages/tiltyard/src/index.ts";
import { httpAgent, openArena, playOut } from "./arena.ts";
import { scratch } from "./cli.ts";
import { FAKE_KEY, startFakeProvider } from "./fake-provider.ts";

const MARKED = /secret(?! seed)|127\.0\.0\.1/i;
const game = "connect4";

function folderOfSecrets() {
  const folder = scratch();
  for (const name of ["secretone", "secrettwo"]) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, `${name}.md`), `SECRET text of ${name}`);
  }
  return folder;
}

async function agentsOf(folder, agents) {
  writeFileSync(join(folder, "tiltyard.json"), JSON.stringify({ agents }));
  return (await loadConfig(join(folder, "tiltyard.json"))).agents;
}

/** The shapes that a setting's value may have, each with a marked word in it. */
function shapesOf(word) {
  const file = `./${word}/${word}.md`;
  return [
    word,
    file,
    `./${word}`,
    `a/low&effort=${word} ${word}`,
    [word],
    [file],
    { [word]: word },
  ];
}

it("builds no public name from text in any setting, alone, in a spec or in a list", async () => {
  const folder = folderOfSecrets();
  const specs = ["ollama:m", "compatible:m@http://secret.test/v1", "exec:sh a.sh", "uci:engine"];
  const tried = new Set();
  const textual = new Set();
  for (const [key, schema] of Object.entries(agentSettings.shape)) {
    for (const [index, one] of shapesOf("secretone").entries()) {
      // The text of a price must be numbers, which its schema leaves to a later check.
      if (key === "price" || !schema.safeParse(one).success) continue;
      // A strategy that is no file must be one of the game's, or no match starts.
      if (key === "strategy" && !one.endsWith(".md")) continue;
      textual.add(key);
      const both = [one, shapesOf("secrettwo")[index]];
      const typed = encodeURIComponent(typeof one === "string" ? one : JSON.stringify(one));
      for (const spec of specs) {
        const query = `${spec}?${key}=${typed}`;
        for (const declared of [
          { a: { spec, [key]: both } },
          { a: { spec, [key]: one } },
          [query],
          { a: { spec: [query, "bot:random"] } },
        ]) {
          const agents = await agentsOf(folder, declared).catch(() => []);
          if (agents.some(({ spec }) => spec !== query && spec !== "bot:random")) tried.add(key);
          expect(agents.map(publicName).join(), JSON.stringify(declared)).not.toMatch(MARKED);
          expect(new Set(agents.map(publicName)).size).toBe(agents.length);
        }
      }
    }
  }
  expect([...tried].sort()).toEqual([...textual].sort());
  expect([...tried]).toEqual(
    expect.arrayContaining(["system", "strategy", "key_env", "files", "body", "cwd"]),
  );
});

/** Agents whose names hold each kind of secret. One's provider fails, and the programs crash. */
async function secretive() {
  const script = ({ model }) =>
    model === "down"
      ? { status: 400, body: { error: { message: "SECRET error" } } }
      : { thinking: "SECRET thought" };
  const fake = await startFakeProvider({ script });
  onTestFinished(fake.close);
  vi.stubEnv("SECRET_KEY", FAKE_KEY);
  onTestFinished(() => vi.unstubAllEnvs());
  const folder = folderOfSecrets();
  const price = { input: 0, output: 0 };
  const named = await agentsOf(folder, {
    prompted: {
      spec: fake.spec(),
      system: ["SECRET one", "SECRET two"],
      body: { user: "SECRET user" },
      key_env: "SECRET_KEY",
      price,
    },
    program: { spec: ["exec:true SECRET one", "exec:true SECRET two"] },
    placed: { spec: "exec:true", cwd: ["secretone", "secrettwo"] },
  });
  const path = join(folder, "secretone", "secretone.md");
  const unnamed = await agentsOf(folder, [`${fake.spec()}?strategy=${path}`, fake.spec("down")]);
  const agents = [...named, ...unnamed];
  for (const { name } of agents) expect(name).toMatch(MARKED);
  return { folder, agents, games: [gameEntry(await loadGame(game))] };
}

/** The first event of one of the page's streams. */
async function pageData(url) {
  const reader = (await fetch(url)).body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  while (!/^data: .*\n/m.test(text)) {
    const { value, done } = await reader.read();
    if (done) break;
    text += value;
  }
  await reader.cancel();
  return text;
}

/** All that a caller can read of an arena and of these matches. */
async function everything({ client, tool }, matches) {
  const read = (uri) => client.readResource({ uri }).catch((error) => error.message);
  const { resources } = await client.listResources();
  const { resourceTemplates } = await client.listResourceTemplates();
  const { tools } = await client.listTools();
  const replies = [resources, tools, await client.listPrompts()];
  for (const { uri } of resources) if (!uri.startsWith("ui:")) replies.push(await read(uri));
  // A caller without a token is refused with a 401, which the client throws.
  replies.push(await tool("join_match", { game, opponent: "nobody" }).catch(String));
  for (const match of matches) {
    for (const { uriTemplate } of resourceTemplates) {
      replies.push(await read(uriTemplate.replace("{match}", match).replace("{game}", game)));
    }
    for (const { name } of tools.filter(({ annotations }) => annotations.readOnlyHint)) {
      replies.push(await tool(name, { match, game, timeout_s: 0 }));
    }
    replies.push(await tool("get_board", { match, format: "replay" }));
  }
  return JSON.stringify(replies);
}

it("keeps them from an arena's callers and its page, also once the agents are unlisted", async () => {
  const { agents, games } = await secretive();
  const arena = await openArena({ agents, games });
  const ada = await arena.agent("ada");
  const { opponents } = await ada.call("list_games");
  for (const opponent of opponents) {
    await ada
      .call("join_match", { game, opponent })
      .then((observation) => playOut(ada, observation))
      .catch(() => {});
  }
  await ada.call("join_match", { game, opponent: opponents[0] });
  const matches = (await ada.call("list_matches")).matches.map(({ match }) => match);
  expect(matches).toHaveLength(agents.length + 1);
  async function check({ url }, agent) {
    const seen = [await everything(agent, matches), await pageData(`${url}/api/home`)];
    for (const text of seen) for (const opponent of opponents) expect(text).toContain(opponent);
    for (const id of matches) seen.push(await pageData(`${url}/api/match?id=${id}`));
    expect(seen.join()).not.toMatch(MARKED);
  }
  await check(arena, ada);
  await arena.close();
  rmSync(join(arena.data, "index.jsonl"));
  const next = await openArena({ data: arena.data, games });
  await check(next, await next.agent());
});

it("keeps them from a run's outside agents, its page and its redacted export", async () => {
  const { agents, games, folder } = await secretive();
  const out = join(folder, "run");
  const watch = await startWatch({});
  onTestFinished(watch.close);
  let invitation = null;
  const running = runTournament({
    games,
    agents: ["remote:ada", ...agents],
    format: "gauntlet",
    rounds: 1,
    out,
    keepMatches: true,
    notify(message) {
      const [, url, token] = /connect to (\S+)\/mcp with the token (\S+)/.exec(message) ?? [];
      if (token) invitation = [url, token];
    },
    onStart: ({ run, scoreboard }) =>
      watch.addRun({ run, standings: () => scoreboard.standings() }),
  });
  await vi.waitFor(() => expect(invitation).not.toBeNull(), 10_000);
  const ada = await httpAgent(...invitation);
  const seen = [];
  for (;;) {
    const joined = await ada.tool("join_match", { game });
    if (joined.isError) break;
    const last = await playOut(ada, joined.structuredContent).catch(() => joined.structuredContent);
    seen.push(await everything(ada, [last.match]));
  }
  await running;
  expect(seen.at(-1)).toMatch(/prompted #\w{6}/);
  const home = await pageData(`${watch.url}api/home`);
  expect(home).toMatch(/prompted #\w{6}/);
  expect([...seen, home].join()).not.toMatch(MARKED);

  async function exported(source, name, redact) {
    await exportPath(source, { format: "html", out: join(folder, name), redact });
    const html = readFileSync(join(folder, name), "utf8");
    const blocks = [...html.matchAll(/<script type="application\/json"[^>]*>(.*?)<\/script>/gs)];
    return blocks.map(([, json]) => json).join();
  }
  const { matches, unfinished } = readRun(out);
  const sources = [out, ...[...matches, ...unfinished].map(({ id }) => join(out, id))];
  for (const [index, source] of sources.entries()) {
    expect(await exported(source, `whole-${index}.html`, false)).toMatch(MARKED);
    expect(await exported(source, `public-${index}.html`, true)).not.toMatch(MARKED);
  }
  // The command's notice says who is who.
  const keyed = { format: "html", out: join(folder, "key.html"), redact: true };
  const { notice } = await exportPath(out, keyed);
  expect(notice).toMatch(/^prompted #\w{6} is prompted\/SECRET one$/m);

  async function written(source, format, name) {
    await exportPath(source, { format, out: join(folder, name), redact: true });
    return readFileSync(join(folder, name), "utf8");
  }
  expect(await written(out, "csv", "public.csv")).not.toMatch(MARKED);
  for (const { id } of matches) {
    const log = await written(join(out, id), "log", `${id}.jsonl`);
    expect(log).not.toMatch(MARKED);
    expect(verifyLog(games[0].game, parseLog(log))).toMatchObject({ status: "verified" });
  }
  for (const format of ["jsonl", "sft", "dpo"]) {
    await expect(written(out, format, format)).rejects.toThrow(/has no --redact/);
  }
});

it("writes redacted PGN under public names", async () => {
  const folder = scratch();
  const chess = await loadGame("chess");
  const agents = ["exec:run SECRET", "uci:stockfish"].map((spec) => parseAgent(spec));
  const lines = [];
  startMatch(chess, newTerms(chess, agents, {}), (first) => lines.push(...first));
  writeFileSync(join(folder, "log"), formatLines(lines));
  async function pgn(redact) {
    const out = join(folder, `${redact}.pgn`);
    await exportPath(join(folder, "log"), { format: "pgn", out, redact });
    return readFileSync(out, "utf8");
  }
  expect(await pgn(true)).toMatch(/\[White "exec #\w{6}"\]\n\[Black "uci:stockfish"\]/);
  expect(await pgn(false)).toContain('[White "exec:run SECRET"]');
});
