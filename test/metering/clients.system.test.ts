// Real SDKs and coding agents in a metered seat, through the built command. .ci/run installs the SDKs.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch, tiltyard } from "../cli.ts";
import { loopbackOnly, TOOLS } from "../loopback-only.ts";
import { checkout } from "../pages.ts";
import { NO_CREDIT, startVendor, VENDOR_KEY } from "./fake-vendor.ts";

const SDKS = join(checkout, "test/tools/sdks");
const PYTHON = join(TOOLS, "sdks-python/bin/python");
const BOTH = ["OPENAI_API_KEY", "ANTHROPIC_API_KEY"];
const STEPS = [
  ["make_move", { move: "4", turn: 1 }],
  ["resign", {}],
];

/** A folder whose config has one agent, `mine`, and a way to run commands there. */
async function project(agent, script) {
  const cwd = scratch();
  const vendor = await startVendor(script);
  writeFileSync(join(cwd, "tiltyard.yaml"), JSON.stringify({ agents: { mine: agent } }));
  const run = (...args) => tiltyard(args, { cwd, env: vendor.env });
  async function match() {
    const { stdout, stderr } = await run(
      "match",
      "connect4",
      "mine",
      "bot:random",
      "--out",
      "m.jsonl",
      "--json",
      "--clock",
      "40",
    );
    const text = readFileSync(join(cwd, "m.jsonl"), "utf8");
    expect(text + stderr).not.toContain(VENDOR_KEY);
    const lines = text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    return { ...JSON.parse(stdout), stderr, calls: lines.filter(({ type }) => type === "call") };
  }
  return { cwd, vendor, run, match };
}

/** A project with the recipe that the manual gives for a coding agent. */
async function recipe(file, key, script, without = "") {
  const made = await project({ spec: `exec:sh ${file}`, env: [key] }, script);
  const page = readFileSync(join(checkout, "docs/own-agent.md"), "utf8");
  writeFileSync(
    join(made.cwd, file),
    page
      .split(`$ cat ${file}\n`)[1]
      .split(/\n\n|\n```/)[0]
      .replaceAll(without, ""),
  );
  return made;
}

function expectResigned({ result, moves, stderr }) {
  expect(result?.reason, stderr).toBe("resigned");
  expect(moves[0]).toEqual({ seat: 0, move: "4" });
}

loopbackOnly(import.meta.url, () => {
  it.each([
    ["JavaScript", `exec:node ${SDKS}/agent.mjs`, 14],
    ["Python", `exec:${PYTHON} ${SDKS}/agent.py`, 8],
  ])("meters the SDKs for %s", async (_, spec, count) => {
    const { match, vendor } = await project({ spec, env: BOTH });
    const report = await match();
    expectResigned(report);
    expect(vendor.calls).toHaveLength(count);
    const call = {
      prompt: "Your move.",
      reply: { text: "4" },
      tokens: { input: 1000, output: 50 },
    };
    expect(report.calls).toMatchObject(Array(count).fill(call));
    // The listed prices are 2/10 for the Claude model and 1/5 for the other.
    const toClaude = vendor.calls.filter(({ model }) => model.startsWith("claude")).length;
    expect(report.cost_usd).toBeCloseTo(toClaude * 0.0025 + (count - toClaude) * 0.00125, 9);
  });

  it("meters Claude Code", async () => {
    const steps = [...STEPS];
    const { match } = await recipe("claude.sh", "ANTHROPIC_API_KEY", ({ tools = [] }) => {
      const name = tools.find(({ name }) => name.endsWith(steps[0]?.[0]))?.name;
      return name ? { tool: { name, input: steps.shift()[1] } } : {};
    });
    const report = await match();
    expectResigned(report);
    expect(report.calls).toMatchObject([{ turn: 1 }, { turn: 2 }]);
    expect(report.calls[1].prompt).toContain("legal_moves");
    expect(report.cost_usd).toBeCloseTo(2 * 0.005, 9);
  });

  it("does not let Claude Code lose for an account that is out of credit", async () => {
    const { match } = await recipe("claude.sh", "ANTHROPIC_API_KEY", () => NO_CREDIT);
    const stopped = { cause: "provider", message: expect.stringMatching(/out of credit/) };
    expect(await match()).toMatchObject({ result: null, cost_usd: 0, stopped });
  });

  it.each([
    ["by the recipe", "", "gpt-6.3-astra"],
    ["with the user's config", /--ignore-user-config|\$\{OPENAI_BASE_URL.*disabled/g, "gpt-5.5"],
  ])("meters Codex %s", async (_, without, model) => {
    const { match, cwd, vendor } = await recipe(
      "codex.sh",
      "CODEX_API_KEY",
      (_, number) => {
        const [name, input] = STEPS[number - 1] ?? [];
        const call = { call_id: `call_${number}`, name, arguments: JSON.stringify(input) };
        return name && { item: { type: "function_call", namespace: "mcp__tiltyard", ...call } };
      },
      without,
    );
    mkdirSync(join(cwd, ".codex"));
    writeFileSync(join(cwd, ".codex/config.toml"), 'model = "gpt-5.5"\n');
    const report = await match();
    expectResigned(report);
    expect(vendor.calls).toMatchObject([{ model }, { model }]);
    expect(report.calls).toHaveLength(2);
    expect(report.cost_usd).toBeGreaterThan(0);
    expect(readdirSync(join(cwd, ".local/share/tiltyard/codex"))).toEqual([]);
  });
});
