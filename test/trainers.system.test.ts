// The real trainers against `tiltyard env`. They are in the Python environments that .ci/run makes.
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { readLog } from "@tiltyard/store";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI, scratch, start } from "./cli.ts";
import { FAKE_KEY, startFakeProvider } from "./fake-provider.ts";
import { checkout } from "./pages.ts";

const CACHE = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
const TOOLS = process.env.TILTYARD_TOOLS ?? join(CACHE, "tiltyard-tools");

/** No library reports on its use, or looks for a newer model. */
const OFFLINE = {
  HF_HUB_OFFLINE: "1",
  HF_HUB_DISABLE_TELEMETRY: "1",
  GRADIO_ANALYTICS_ENABLED: "False",
  FASTMCP_CHECK_FOR_UPDATES: "off",
  DO_NOT_TRACK: "1",
  HF_HUB_DISABLE_UPDATE_CHECK: "1",
  WANDB_MODE: "disabled",
};

async function run(environment, [program, ...args], { cwd = scratch(), env = {} } = {}) {
  const bin = join(TOOLS, environment, "bin");
  const { stdout } = await promisify(execFile)(join(bin, program), args, {
    cwd,
    maxBuffer: 2 ** 26,
    env: { PATH: `${bin}:${process.env.PATH}`, HOME: cwd, ...OFFLINE, ...env },
  });
  return stdout.trim().split("\n").at(-1);
}

const script = (name) => join(checkout, "test/trainers", name);

async function tiltyard(cwd, line) {
  const { code, stderr } = await start(line.split(" "), { cwd }).done;
  expect(code, stderr).toBe(0);
}

async function startEnv(...flags) {
  const out = scratch();
  const { output } = start(["env", "--port", "0", "--out", out, ...flags]);
  const url = await vi.waitUntil(() => /http:\S+(?=\n)/.exec(output.stdout)?.[0], 30_000);
  return { url, logs: () => readdirSync(out).map((file) => readLog(join(out, file))) };
}

test("OpenEnv's generic client plays an episode", async () => {
  const { url, logs } = await startEnv("--opponent", "bot:random");
  const seen = JSON.parse(await run("train", ["python", script("openenv_client.py"), url]));
  expect(seen.first.prompt).toContain("Legal moves: 1 2 3 4 5 6 7");
  expect(seen.refused).toContain("Attempts left this turn: 2");
  const [{ lines }] = logs();
  expect(seen.reward).toBe(lines.at(-1).scores[seen.first.seat]);
  expect(seen.state.step_count).toBe(lines.filter(({ seat }) => seat === seen.first.seat).length);
});

test("verifiers evaluates a model with the config of the docs", async () => {
  const { url, logs } = await startEnv("--game", "leduc", "--option", "hands=1");
  const fake = await startFakeProvider({
    script({ number, body }) {
      const { legal_moves } = JSON.parse(body.messages.at(-1).content).observation;
      const content = number === 1 ? '{"bet": 2}' : `Let me see.\nMove: ${legal_moves.at(-1)}`;
      // OpenAI's Python SDK needs every field of a chunk.
      const choices = [{ index: 0, delta: { role: "assistant", content }, finish_reason: "stop" }];
      const chunk = {
        id: "1",
        object: "chat.completion.chunk",
        created: 0,
        model: "fake",
        choices,
      };
      return { events: [chunk, "[DONE]"] };
    },
  });
  onTestFinished(() => fake.close());
  const cwd = scratch();
  const [, config] = /```toml\n(.*?)```/s.exec(
    readFileSync(join(checkout, "docs/training.md"), "utf8"),
  );
  writeFileSync(join(cwd, "tiltyard.toml"), config.replace("http://127.0.0.1:7412", url));
  const client = ["--client.base-url", `${fake.url}/v1`, "--client.api-key-var", "FAKE_KEY"];
  const flags = ["--model", "fake", "--no-push", "--no-rich", "--run.name", "test", ...client];
  // verifiers has uv install its chat program's packages, which .ci/run has downloaded.
  const uv = {
    UV_DEFAULT_INDEX: pathToFileURL(scratch()).href,
    UV_FIND_LINKS: join(TOOLS, "verifiers/wheels"),
    UV_PYTHON: join(TOOLS, "verifiers/bin/python"),
    UV_PYTHON_DOWNLOADS: "never",
  };
  await run("verifiers", ["vf-eval", "@", "tiltyard.toml", ...flags], {
    cwd,
    env: { FAKE_KEY, ...uv },
  });

  const traces = readFileSync(join(cwd, "outputs/test/traces.jsonl"), "utf8");
  expect(traces.match(/"errors":\[\{.{0,1500}/)?.[0]).toBeUndefined();
  const rewards = [...traces.matchAll(/"openenv_reward":\D*([\d.]+)/g)].map(([, found]) =>
    Number(found),
  );
  const due = logs().map(({ header, lines }) => {
    const seat = header.agents.findIndex(({ name }) => name === "learner");
    return (lines.at(-1).scores[seat] + 13) / 26;
  });
  expect(due).toHaveLength(2);
  expect(rewards.toSorted()).toEqual(due.toSorted());
  expect(
    logs().flatMap(({ lines }) => lines.filter(({ type }) => type === "refused")),
  ).toHaveLength(1);
});

test("TRL's GRPO trainer takes a step on a small model", async () => {
  const { url, logs } = await startEnv("--game", "bargain");
  const env = {
    // Threads that spin while they wait slow a busy machine down.
    OMP_WAIT_POLICY: "PASSIVE",
    PYTHONPATH: join(checkout, "clients/python/src"),
  };
  const model = join(TOOLS, "models/SmolLM2-135M-Instruct");
  const figures = JSON.parse(
    await run("train", ["python", script("grpo_step.py"), model, url, "out"], { env }),
  );
  expect(figures["tools/failure_frequency"]).toBe(0);
  const scores = logs().map(({ lines }) => lines.at(-1).scores[1]);
  expect(scores).toHaveLength(4);
  expect(figures.reward).toBeCloseTo(scores.reduce((sum, score) => sum + score / 10, 0) / 4, 5);
  expect(figures.grad_norm).toBeGreaterThan(0);
});

test("TRL's SFT and DPO trainers take a step on exported files as they stand", async () => {
  const cwd = scratch();
  const fake = await startFakeProvider({
    script: ({ number }) => [{}, { move: "nonsense" }, { say: "Good luck" }][number % 3],
  });
  onTestFinished(() => fake.close());
  await tiltyard(
    cwd,
    `match leduc ${fake.spec()} bot:random --option hands=6 --seed 1 --out model`,
  );
  await tiltyard(cwd, "match leduc bot:greedy bot:greedy --option hands=1000 --seed 1 --out bots");
  await tiltyard(cwd, "match leduc bot:greedy bot:greedy --option hands=1000 --seed 2 --out more");
  await tiltyard(cwd, `match mafia ${"bot:random ".repeat(7)}--seed 1 --out whispers`);
  const exports = {
    sft: "model --format sft",
    sftText: "model --format sft --reply text",
    dpo: "model --format dpo --min-loss 0",
    dpoText: "model --format dpo --min-loss 0 --reply text",
    large: "bots more whispers --format sft",
  };
  for (const [name, flags] of Object.entries(exports)) {
    await tiltyard(cwd, `export ${flags} --out ${name}.jsonl`);
  }
  // Only the last source has a tool with `to`, and it starts past the 10 MiB that datasets looks at.
  const large = readFileSync(join(cwd, "large.jsonl"), "utf8").trim().split("\n");
  const leduc = large.filter((row) => row.includes('"game":"leduc"'));
  expect(leduc.join().length).toBeGreaterThan(10 * 2 ** 20);

  const model = join(TOOLS, "models/SmolLM2-135M-Instruct");
  const files = Object.keys(exports).map((name) => `${name}.jsonl`);
  const args = ["python", script("offline_step.py"), model, ...files];
  const seen = JSON.parse(await run("train", args, { cwd, env: { OMP_NUM_THREADS: "1" } }));
  expect(seen["large.jsonl"].rows).toBe(large.length);
  for (const file of files) {
    const call =
      /\{"name": "make_move", "arguments": \{"move": ?"\w+"(, ?"say": ?"Good luck")?\}\}\s*<\/tool_call>/;
    const answer = file.includes("Text") ? /Move: [a-z]+/ : call;
    for (const text of seen[file].texts) expect(text.split("<|im_start|>").at(-1)).toMatch(answer);
    expect(seen[file].loss).toBeGreaterThan(0);
  }
  expect(seen["sft.jsonl"].texts.join()).not.toContain("nonsense");
});

test("datasets loads a large jsonl export whose later rows have new fields and types", async () => {
  const cwd = scratch();
  const bots = "--agent a=bot:random --agent b=bot:random --seed 1";
  await tiltyard(cwd, `tournament --game leduc --option hands=100 ${bots} --rounds 12 --out poker`);
  await tiltyard(cwd, "match chess bot:random bot:random --option plies=4 --seed 1 --out draw");
  await tiltyard(cwd, "match bargain bot:random bot:random --seed 1 --out no-winner");
  const fake = await startFakeProvider({ script: () => ({ say: "Good luck" }) });
  onTestFinished(() => fake.close());
  await tiltyard(cwd, `match connect4 ${fake.spec()} bot:random --seed 1 --out talk`);
  await tiltyard(cwd, "export poker draw no-winner talk --out all.jsonl");
  const rows = readFileSync(join(cwd, "all.jsonl"), "utf8").trim().split("\n");
  const poker = rows.filter((row) => row.includes('"game":"leduc"'));
  expect(poker.join().length).toBeGreaterThan(10 * 2 ** 20);

  const load = `import datasets, json
rows = datasets.load_dataset("json", data_files="all.jsonl", split="train")
print(json.dumps([[row["move"], row["say"], row["outcome"]] for row in rows]))`;
  expect(JSON.parse(await run("train", ["python", "-c", load], { cwd }))).toEqual(
    rows.map(JSON.parse).map(({ move, say = null, outcome }) => [move, say, outcome]),
  );
});

test("the fine-tune recipe gates the trained model on prompts like those that it learned", async () => {
  const cwd = scratch();
  symlinkSync(CLI, join(cwd, "tiltyard"));
  const env = {
    ...OFFLINE,
    PATH: `${cwd}:${process.env.PATH}`,
    HOME: cwd,
    MODEL: join(TOOLS, "models/SmolLM2-135M-Instruct"),
    TRAIN_PYTHON: join(TOOLS, "train/bin/python"),
    GGUF_PYTHON: join(TOOLS, "hub/bin/python"),
    PORT: "18180",
    MINUTES: "0",
    ROUNDS: "3",
    GATE_ROUNDS: "1",
  };
  const recipe = join(checkout, "examples/fine-tune/run.sh");
  const { stdout, stderr } = await promisify(execFile)(recipe, ["out"], { cwd, env }).catch(
    (failure) => failure,
  );
  expect(stdout, stderr).toContain("Trained for 1 steps");
  expect(stdout, stderr).toMatch(/inconclusive/i);
  const [trained, untrained] = ["trained", "untrained"].map((name) =>
    readFileSync(join(cwd, `out/${name}.gguf`)),
  );
  expect(trained.equals(untrained)).toBe(false);

  const firstRow = (file) => JSON.parse(readFileSync(join(cwd, file), "utf8").split("\n")[0]);
  await tiltyard(cwd, "export out/gate --format sft --agent trained --out played.jsonl");
  const [learned, played] = [firstRow("out/sft.jsonl"), firstRow("played.jsonl")];
  expect(played.messages[0]).toEqual(learned.messages[0]);
  for (const { messages } of [learned, played]) {
    expect(JSON.parse(messages.at(-1).content)).toHaveProperty("move");
  }
});
