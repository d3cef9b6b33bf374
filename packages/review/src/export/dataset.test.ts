import { existsSync, readFileSync } from "node:fs";
import { playMatch } from "@tiltyard/host";
import { readGrades, readLog } from "@tiltyard/store";
import { runTournament } from "@tiltyard/tournament";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { startFakeProvider } from "../../../../test/fake-provider.ts";
import { gradeLogs } from "../grading/grade.ts";
import { exportPath } from "./export.ts";
import { exportTraining } from "./rows.ts";

async function rowsOf(source, options) {
  const out = `${scratch()}/rows.jsonl`;
  await exportPath(source, { out, ...options });
  return readFileSync(out, "utf8").trim().split("\n").map(JSON.parse);
}

/** A fake model plays seat 0. `sent` has the request of each turn's first attempt. */
async function modelMatch(game, settings, { refusals = false, bots = 1, options } = {}) {
  const sent = [];
  const fake = await startFakeProvider({
    script({ number, body }) {
      if (!refusals || number % 3 !== 2) sent.push(body);
      if (refusals && number % 3 === 1) return { move: "nonsense" };
      return { say: `Remark ${number}` };
    },
  });
  onTestFinished(fake.close);
  const out = `${scratch()}/match.jsonl`;
  const agents = [`model=${fake.spec()}?${settings}`, ...Array(bots).fill("bot:greedy")];
  await playMatch({ game, agents, options, seed: "1", out });
  return { out, sent };
}

function withObjects({ tool_calls, ...message }) {
  const calls = tool_calls?.map(({ id, type, function: { name, arguments: json } }) => ({
    id,
    type,
    function: { name, arguments: JSON.parse(json) },
  }));
  return { ...message, tool_calls: calls };
}

test.each(["reply=tool", "reply=text", "memory=match", "constrain=true", "reply=text&system=Win"])(
  "with %s, an sft row is the request that the model was sent, and its accepted answer",
  async (settings) => {
    const { out, sent } = await modelMatch("connect4", settings);
    const rows = await rowsOf(out, { format: "sft", only: { agents: ["MODEL"] } });
    expect(rows.map(({ messages }) => messages.slice(0, -1))).toEqual(
      sent.map(({ messages }) => messages.map(withObjects)),
    );
    expect(rows.map(({ tools }) => tools)).toEqual(sent.map(({ tools = [] }) => tools));
    const { move } = readLog(out).lines.find(({ type }) => type === "move");
    const { content, tool_calls } = rows[0].messages.at(-1);
    if (settings.includes("text")) expect(content).toContain(`Move: ${move}`);
    else expect(tool_calls[0].function.arguments).toEqual({ move, say: "Remark 1" });
  },
);

test.each(["reply=tool", "reply=text", "memory=match"])(
  "with %s, an sft row teaches no refused attempt",
  async (settings) => {
    const { out, sent } = await modelMatch("connect4", settings, { refusals: true });
    const rows = await rowsOf(out, { format: "sft", only: { agents: ["model"] } });
    expect(readFileSync(out, "utf8")).toContain("nonsense");
    expect(JSON.stringify(rows)).not.toMatch(/nonsense|Refused/);
    expect(rows.map(({ messages }) => messages.at(-2))).toEqual(
      sent.map(({ messages }) => messages.at(-1)),
    );
    expect(JSON.stringify(rows[0].messages.at(-1))).toContain("Remark 2");
    const answers = rows.at(-1).messages.filter(({ role }) => role === "assistant");
    expect(answers).toHaveLength(settings === "memory=match" ? rows.length : 1);
  },
);

test.each(["tool", "text"])(
  "constrained rows with reply=%s are what such a model is asked",
  async (reply) => {
    const free = await modelMatch("connect4", `reply=${reply}`);
    const { sent } = await modelMatch("connect4", `reply=${reply}&constrain=true`);
    const [row] = await rowsOf(free.out, { format: "sft", reply, constrain: true });
    expect(row.messages.slice(0, -1)).toEqual(sent[0].messages);
    expect(row.tools).toEqual(sent[0].tools ?? []);
    if (reply === "text") expect(JSON.parse(row.messages.at(-1).content).say).toBe("Remark 1");
  },
);

test("a legal move that is not listed is left out of constrained rows", async () => {
  const log = `${scratch()}/match.jsonl`;
  const fake = await startFakeProvider({
    script: ({ number }) => (number === 1 ? { move: "10x6" } : {}),
  });
  onTestFinished(fake.close);
  await playMatch({ game: "liars-dice", agents: [fake.spec(), "bot:random"], seed: "1", out: log });
  const { leftOut } = await exportPath(log, { format: "sft", out: `${log}.sft`, constrain: true });
  expect(leftOut).toEqual({ unlisted: 1 });
});

test.each([
  ["tool", "text"],
  ["text", "tool"],
])("a match with reply=%s exports as one with reply=%s is asked", async (played, reply) => {
  const first = await modelMatch("mafia", `reply=${played}`, { bots: 6 });
  const second = await modelMatch("mafia", `reply=${reply}`, { bots: 6 });
  const [row] = await rowsOf(first.out, { format: "sft", reply, only: { agents: ["model"] } });
  expect(row.messages.slice(0, -1)).toEqual(second.sent[0].messages);
  expect(row.tools).toEqual(second.sent[0].tools ?? []);
  expect(JSON.stringify(row.messages.at(-1))).toContain("Remark 1");
});

async function botRun() {
  const out = `${scratch()}/run`;
  const agents = ["bot:random", "bot:greedy"];
  const games = [{ game: "leduc", options: { hands: 8 } }, "bargain"];
  await runTournament({ games, agents, rounds: 2, seed: "1", jobs: 1, out });
  return out;
}

test("dpo pairs each blunder with the judge's move, whether or not the grades are stored", async () => {
  const run = await botRun();
  const options = { format: "dpo", reply: "text" };
  const pairs = await rowsOf(run, options);
  expect(existsSync(`${run}/matches.grades`)).toBe(false);
  await gradeLogs(run, { jobs: 1 });
  const moves = [...readGrades(run).values()].flatMap(({ moves }) => moves);
  const blunders = moves.filter(({ grade }) => grade?.blunder);
  expect(pairs.map(({ chosen, rejected }) => [chosen[0].content, rejected[0].content])).toEqual(
    blunders.map(({ move, grade }) => [`Move: ${grade.best}`, `Move: ${move}`]),
  );
  expect(await rowsOf([run, run], options)).toEqual(pairs);

  const count = async (format, only) => (await rowsOf(run, { format, only })).length;
  const graded = (fits) => moves.filter(({ grade }) => grade && fits(grade)).length;
  expect(await count("dpo", { minLoss: 0 })).toBe(graded(({ loss }) => loss > 0));
  expect(await count("sft", { grades: ["best"] })).toBe(graded(({ loss }) => loss === 0));
  expect(await count("sft", { grades: ["sound"] })).toBe(graded(({ blunder }) => !blunder));
  expect(await count("jsonl", { maxLoss: 0.5 })).toBe(graded(({ loss }) => loss <= 0.5));
});

test("filters combine, and one that leaves nothing is an error that writes no file", async () => {
  const run = await botRun();
  const all = await rowsOf(run, { format: "jsonl" });
  const only = { agents: ["bot:greedy"], games: ["leduc"], results: ["win"] };
  expect(await rowsOf(run, { format: "jsonl", only })).toEqual(
    all.filter((row) => row.agent === "bot:greedy" && row.game === "leduc" && row.outcome.won),
  );
  const out = `${scratch()}/none.jsonl`;
  const failure = (only, format = "sft") => expect(exportPath(run, { format, out, only })).rejects;
  await failure({ agents: ["bot:greedy", "bot:gredy"] }).toThrow(/"bot:gredy".*bot:random/);
  await failure({ games: ["chess"] }).toThrow(/"chess".*leduc/);
  await failure({ games: ["bargain"], results: ["win"] }).toThrow(/no move that fits/);
  await failure({ games: ["leduc"] }, "csv").toThrow(/go with jsonl, sft or dpo/);
  expect(existsSync(out)).toBe(false);
});

test("an export counts its rows, and each move that it leaves out", async () => {
  const run = await botRun();
  const all = await rowsOf(run, { format: "jsonl" });
  const leduc = all.filter(({ game }) => game === "leduc");
  const random = leduc.filter(({ agent }) => agent === "bot:random");
  const only = { agents: ["bot:random"], games: ["leduc"] };
  const out = `${scratch()}/dpo.jsonl`;
  const { rows, leftOut, notice } = await exportPath(run, { format: "dpo", out, only });
  expect(readFileSync(out, "utf8").trim().split("\n")).toHaveLength(rows);
  const [game, agent] = [all.length - leduc.length, leduc.length - random.length];
  const sound = random.length - rows;
  expect(leftOut).toEqual({ game, agent, sound });
  expect(notice).toBe(
    `It has ${rows} rows of bot:random. Moves left out: ${game} of other games, ${agent} of other agents, ${sound} that were no blunder.`,
  );
  const mixed = await exportPath(run, { format: "sft", out: `${out}.sft` });
  expect(mixed.notice).toMatch(/^It has \d+ rows: \d+ of bot:\w+, \d+ of bot:\w+\.$/);
});

test("ungraded chess is refused with the command that grades it", async () => {
  const out = `${scratch()}/match.jsonl`;
  const agents = ["bot:random", "bot:random"];
  await playMatch({ game: "chess", agents, options: { plies: 12 }, seed: "1", out });
  await expect(rowsOf(out, { format: "dpo" })).rejects.toThrow(`tiltyard grade ${out}`);
});

test("an sft row names an agent without its server's address", async () => {
  const fake = await startFakeProvider();
  onTestFinished(fake.close);
  const out = `${scratch()}/match.jsonl`;
  await playMatch({ game: "connect4", agents: [fake.spec(), "bot:greedy"], seed: "1", out });
  const [{ agent }] = await rowsOf(out, { format: "sft" });
  expect(agent).toMatch(/^compatible:[^@]+ #\w{6}$/);
});

test("exportTraining gives the rows of the jsonl format", async () => {
  const { out } = await modelMatch("connect4", "reply=tool", { refusals: true });
  const rows = (await rowsOf(out, { format: "jsonl" })).map((row) => JSON.stringify(row));
  expect([...exportTraining(out)].join("").trim().split("\n").sort()).toEqual(rows.sort());
});
