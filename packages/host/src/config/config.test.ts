import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { configuredAgent, loadConfig } from "./config.ts";
import { writeExampleConfig } from "./example.ts";

async function read(text, files = {}) {
  const folder = scratch();
  for (const [name, contents] of Object.entries({ "t.yaml": text, ...files }))
    writeFileSync(join(folder, name), contents);
  return { ...(await loadConfig(join(folder, "t.yaml"))), folder: "" };
}

const CLEAN = `games: [{ game: connect4, options: { columns: 5, talk: false } }]
agents:
  Zoë 蟹: { spec: "anthropic:m", effort: [low, high], strategy: [cautious, parity] }
  anchor: bot:search
format: swiss
budget: 50
`;

test("lists in an agent's settings expand to every combination", async () => {
  const { agents, games } = await read(CLEAN);
  expect(agents.map(({ name }) => name)).toEqual([
    "Zoë 蟹/cautious/low",
    "Zoë 蟹/cautious/high",
    "Zoë 蟹/parity/low",
    "Zoë 蟹/parity/high",
    "anchor",
  ]);
  expect(agents[1].settings).toEqual({ strategy: "cautious", effort: "high" });
  expect(games).toMatchObject([{ options: { columns: 5, rows: 6 }, talk: false, seats: 2 }]);
});

test.each([
  ["a BOM and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["a comment and CR alone", `# mine\n${CLEAN}`.replaceAll("\n", "\r")],
  ["blank lines", `\n\n${CLEAN.replaceAll("\n", "\n\n")}`],
  [
    "other letter case",
    CLEAN.replace("games", "Games")
      .replace("spec", "SPEC")
      .replace("swiss", "Swiss")
      .replace("connect4", "Connect4")
      .replace("low", "Low"),
  ],
  ["decomposed accents", CLEAN.normalize("NFD")],
  ["an empty key", `${CLEAN}gate:\n`],
])("a config with %s reads as a clean one", async (_, text) => {
  expect(await read(text)).toEqual(await read(CLEAN));
});

test("JSON reads as YAML does", async () => {
  const config = await read('{\n\t"agents": ["a=bot:random"],\n\t"rounds": 3\n}');
  expect(config).toMatchObject({ agents: [{ name: "a" }], rounds: 3 });
});

test("a seed keeps the digits that were typed", async () => {
  expect((await read("seed: 00123456789012345678901")).seed).toBe("00123456789012345678901");
});

test.each(
  [
    ["rounds: 1\nbuget: 5", /t\.yaml:2: Unknown key "buget"\. Did you mean "budget"/],
    ["agents:\n  a:\n    spec: openai:m\n    efort: low", /t\.yaml:4: .*Did you mean "effort"/],
    [
      "agents:\n  a:\n    spec: openai:m\n    memory: forever",
      /t\.yaml:4: agents\.a\.memory: .*"turn"\|"match"/,
    ],
    ["agents:\n  a: bot:random\n  b: olama:m", /t\.yaml:3: .*Did you mean "ollama"/],
    ["agents:\n  a: bot:random\n  b:\n", /t\.yaml:3: /],
    ["agents:\n  a: bot:random\n  a: bot:search", /t\.yaml:3: .*unique/],
    ["games:\n  - connect4\n  - conect4", /t\.yaml:3: .*Did you mean "connect4"/],
    [
      "games:\n  - { game: connect4, options: { colums: 5 } }",
      /t\.yaml:2: .*Did you mean "columns"/,
    ],
    ["\nbudget: lots", /t\.yaml:2: budget: .*number/],
    ["budget: 1\nBudget: 100", /t\.yaml:2: .*twice/],
    ['// mine\n{ "rounds": 1 }', /t\.yaml:1: A comment starts with #/],
    ["```yaml\nrounds: 1\n```", /t\.yaml:1: Remove the Markdown code fence/],
    ["seed: a\nrounds:\u00a01\nbudget: 1", /t\.yaml:2: .*no-break space/],
    ["games: [connect4\nbudget: 1", /t\.yaml:2: /],
    [Buffer.from("\ufeffbudget: 1", "utf16le"), /save it as UTF-8/],
    [`# ${"x".repeat(2 ** 20)}`, /over the limit of 1 MiB/],
    [`games: ${"[".repeat(20_000)}`, /t\.yaml:1: /],
  ].map(([text, message]) => [message, text]),
)("a bad config gets %s", async (message, text) => {
  await expect(read(text)).rejects.toThrow(message);
});

test("prices apply by model, also to an agent from the command line", async () => {
  const config = await read("prices:\n  m: { input: 1, output: 2 }");
  expect(configuredAgent("openai:m", config).hosting).toEqual({ price: { input: 1, output: 2 } });
  expect(configuredAgent("openai:m?price=3/4", config).hosting.price.input).toBe(3);
});

test("a .env beside the config adds variables and replaces none", async () => {
  process.env.TILTYARD_TEST_SET = "mine";
  onTestFinished(() => {
    for (const name of ["SET", "NEW", "QUOTED"]) delete process.env[`TILTYARD_TEST_${name}`];
  });
  await read("", {
    ".env":
      '\ufeffTILTYARD_TEST_NEW=a\r\n\r\n# note\r\nexport TILTYARD_TEST_QUOTED="b c"\r\nTILTYARD_TEST_SET=theirs',
  });
  expect(process.env).toMatchObject({
    TILTYARD_TEST_NEW: "a",
    TILTYARD_TEST_QUOTED: "b c",
    TILTYARD_TEST_SET: "mine",
  });
});

test("stray spaces in a .env lose no key, and give none to the variable above it", async () => {
  const wanted = { TILTYARD_TEST_EMPTY: "", TILTYARD_TEST_ONE: "1", TILTYARD_TEST_TWO: "2" };
  onTestFinished(() => {
    for (const name of Object.keys(wanted)) delete process.env[name];
  });
  await read("", {
    ".env": "TILTYARD_TEST_EMPTY= \nTILTYARD_TEST_ONE=1\n  \nTILTYARD_TEST_TWO=2\n",
  });
  expect(process.env).toMatchObject(wanted);
});

test("agents keep the file's order, and their names as typed", async () => {
  const names = ["champion", "2025", "2024", "1.10", "1.1", "007", "1e3", "0x10", "True", "null"];
  const yaml = names.map((name) => `  ${name}: bot:random\n`).join("");
  const json = names.map((name) => `"${name}": "bot:random"`).join(", ");
  for (const text of [`agents:\n${yaml}anchor: 1.10`, `{"agents": {${json}}, "anchor": 1.10}`]) {
    const { agents, anchor } = await read(text);
    expect([agents.map(({ name }) => name), anchor]).toEqual([names, "1.10"]);
  }
});

test("merged agents keep their place, and a gate names them as typed", async () => {
  const { agents, gate } = await read(`agents:
  9: &usual { spec: "anthropic:m", effort: low }
  <<: { 8: bot:random }
  True: { <<: *usual, effort: high }
gate: { candidate: True, baseline: 9, opponents: [8] }`);
  expect(agents.map(({ name, settings }) => [name, settings?.effort])).toEqual([
    ["9", "low"],
    ["8", undefined],
    ["True", "high"],
  ]);
  expect(gate).toEqual({ candidate: "True", baseline: "9", opponents: ["8"] });
});

test("talk is read in any letter case, and an option given twice is refused", async () => {
  const holdem = (options) => read(`games: [{ game: holdem, options: { ${options} } }]`);
  const { games } = await holdem("Talk: False, Hands: 3");
  expect(games).toMatchObject([{ talk: false, options: { hands: 3 } }]);
  await expect(holdem("Hands: 3, hands: 4")).rejects.toThrow('"hands" is given twice');
});

test.each(["tiltyard.yaml", "tiltyard.yml", "tiltyard.json"])(
  "an example never hides %s",
  (name) => {
    const folder = scratch();
    writeFileSync(join(folder, name), '{ "budget": 1 }');
    expect(() => writeExampleConfig(folder)).toThrow(`${name} already exists`);
  },
);
