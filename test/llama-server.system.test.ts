// Whole matches against llama.cpp's own server, which speaks all three wire formats.
import { join } from "node:path";
import { loadGame } from "@tiltyard/host";
import { readLog } from "@tiltyard/store";
import { expect, test } from "vitest";
import { rerunLog } from "../packages/review/src/rerun.ts";
import { scratch, tiltyard } from "./cli.ts";
import { startLlamaServer } from "./model-servers.ts";
import { writeTinyModel } from "./tiny-model.ts";

async function llamaServer(context = 32_768) {
  const model = join(scratch(), "tiny.gguf");
  writeTinyModel(model);
  const url = await startLlamaServer(model, context);
  const specs = {
    anthropic: "anthropic:tiny?price=1/1&",
    openai: "openai:tiny?price=1/1&",
    compatible: `compatible:tiny@${url}/v1?`,
  };
  const env = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "unused",
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: "unused",
  };
  return async (game, kinds, query) => {
    const out = join(scratch(), "match.jsonl");
    const agents = kinds.map((kind) => specs[kind] + query);
    const run = await tiltyard(["match", game, ...agents, "--out", out, "--json"], { env });
    const log = readLog(out);
    const of = (type) => log.lines.filter((line) => line.type === type);
    return { ...run.json(), code: run.code, stderr: run.stderr, log, of };
  };
}

const KINDS = ["anthropic", "openai", "compatible"];

test.each([...KINDS.map((kind) => ["connect4", [kind, kind]]), ["clash", KINDS]])(
  "plays a whole match of %s between %j, one call a move",
  async (game, kinds) => {
    const play = await llamaServer();
    const match = await play(game, kinds, "constrain=true");
    expect(match).toMatchObject({ code: 0, result: { reason: "played" } });
    expect(match.of("refused")).toEqual([]);
    expect(match.stderr).not.toContain("retrying");
    expect(match.of("call").filter(({ tokens }) => tokens.estimated)).toEqual([]);
    expect(await rerunLog(await loadGame(game), match.log)).toEqual({
      status: "same",
      calls: match.moves.length,
    });
  },
);

test.each(KINDS)("%s sends refused calls back, until the model forfeits", async (kind) => {
  const play = await llamaServer();
  const match = await play("chess", [kind, kind], "memory=match");
  expect(match.result.reason).toBe("illegal_moves");
  const [first, second, third] = match
    .of("call")
    .slice(-3)
    .map(({ tokens }) => tokens.input);
  expect([first < second, second < third]).toEqual([true, true]);
});

test.each(KINDS)("%s labels a reply that the token limit cut off", async (kind) => {
  const play = await llamaServer();
  const match = await play("connect4", [kind, kind], "max_tokens=45&constrain=true");
  expect(match.of("refused").map(({ cause }) => cause)).toEqual(Array(3).fill("truncated"));
});

test.each(KINDS)("%s stops with advice when the context is too small", async (kind) => {
  const play = await llamaServer(512);
  const match = await play("connect4", [kind, kind], "constrain=true");
  expect(match).toMatchObject({ code: 4, result: null, cost_usd: 0 });
  expect(match.stopped.message).toContain("too small a context");
});
