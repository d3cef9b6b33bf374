// Trained models play through the built command, on llama-server and on Ollama.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadGame } from "@tiltyard/host";
import { readLog } from "@tiltyard/store";
import { describe, expect, test } from "vitest";
import { rerunLog } from "../packages/review/src/rerun.ts";
import { scratch, tiltyard } from "./cli.ts";
import { startLlamaServer, startOllama, trainedModel } from "./model-servers.ts";

/** Its chat template has no tools. */
const SMOL = "SmolLM2-135M-Instruct";
/** It calls tools. */
const GRANITE = "granite-4.0-350m";
const GRANITE_TEMPLATE = readFileSync(new URL("granite.gotmpl", import.meta.url), "utf8");

const SERVERS = {
  async "llama-server"(model, context) {
    const url = await startLlamaServer(trainedModel(model), context);
    return { spec: `compatible:${model}@${url}/v1` };
  },
  async Ollama(model, context) {
    const lines = [`FROM ${trainedModel(model)}`, `PARAMETER num_ctx ${context}`];
    if (model === GRANITE) lines.push(`TEMPLATE """${GRANITE_TEMPLATE}"""`);
    return { spec: `ollama:${model}`, env: { OLLAMA_HOST: await startOllama(model, lines) } };
  },
};

/** Plays Connect Four against a bot. Sampling is off, so that the match is the same each time. */
async function play({ spec, env }, settings) {
  const out = join(scratch(), "match.jsonl");
  const agents = [`${spec}?temperature=0&${settings}`, "bot:greedy"];
  const args = ["match", "connect4", ...agents, "--seed", "1", "--out", out, "--json"];
  const run = await tiltyard(args, { env });
  const log = readLog(out);
  const of = (type) => log.lines.filter((line) => line.type === type);
  return { ...run.json(), code: run.code, log, of };
}

async function expectPlayedOut(match) {
  expect(match).toMatchObject({ code: 0, result: { reason: "played" }, cost_usd: 0 });
  expect(match.of("call").filter(({ tokens }) => tokens.estimated)).toEqual([]);
  expect(await rerunLog(await loadGame("connect4"), match.log)).toEqual({
    status: "same",
    calls: match.of("call").length,
  });
}

test("Granite plays a whole match by tool calls on llama-server", async () => {
  const match = await play(await SERVERS["llama-server"](GRANITE, 4096), "constrain=false");
  await expectPlayedOut(match);
  const played = match.of("call").filter(({ reply }) => reply.move);
  expect(new Set(played.map(({ reply }) => reply.calls.length))).toEqual(new Set([1]));
});

test("Granite plays a whole match by constrained calls on Ollama", async () => {
  const match = await play(await SERVERS.Ollama(GRANITE, 4096), "constrain=true");
  await expectPlayedOut(match);
  expect(match.of("refused")).toEqual([]);
});

describe.each(Object.entries(SERVERS))("on %s", (_name, start) => {
  test("SmolLM2 plays a whole match in text, with no refused move", async () => {
    const match = await play(await start(SMOL, 4096), "reply=text&constrain=true");
    await expectPlayedOut(match);
    expect(match.of("refused")).toEqual([]);
  });

  test("SmolLM2 is not blamed for a tool that it was never shown", async () => {
    const match = await play(await start(SMOL, 4096), "max_tokens=40");
    expect(match).toMatchObject({ code: 4, result: null });
    expect(match.stopped.message).toContain("Add reply=text");
    expect(match.of("refused")).toEqual([]);
  });

  test("a prompt that does not fit the context stops the match", async () => {
    const system = "Take+the+middle+column+when+you+can.+".repeat(50);
    const match = await play(await start(SMOL, 512), `reply=text&constrain=true&system=${system}`);
    expect(match).toMatchObject({ code: 4, result: null, moves: [] });
    expect(match.stopped.message).toContain("too small a context");
  });
});
