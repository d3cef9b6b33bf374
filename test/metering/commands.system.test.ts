import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { scratch, start, tiltyard } from "../cli.ts";
import { checkout } from "../pages.ts";
import { startQueueServer } from "../queue-server.ts";
import { startVendor } from "./fake-vendor.ts";

/** Of one call, at the listed price of the agent's model. */
const COST = 0.00125;

async function project() {
  const cwd = scratch();
  const vendor = await startVendor();
  const mine = { spec: `exec:node ${checkout}/test/metering/agent.mjs`, env: ["OPENAI_API_KEY"] };
  writeFileSync(join(cwd, "tiltyard.yaml"), JSON.stringify({ agents: { mine } }));
  return { cwd, vendor, run: (line) => tiltyard(line.split(" "), { cwd, env: vendor.env }) };
}

it.each(["here", "on a worker"])(
  "reports, verifies and exports a metered run %s",
  async (where) => {
    const { cwd, vendor, run } = await project();
    const queue = where === "here" ? undefined : await startQueueServer(scratch(), false);
    if (queue) {
      onTestFinished(queue.kill);
      start(["worker", "tiltyard.yaml", "--queue", queue.url], { cwd, env: vendor.env });
    }
    const played = await run(
      `tournament --agent mine --agent bot:greedy --game connect4 --rounds 1 --out run --json${queue ? ` --queue ${queue.url}` : ""}`,
    );
    expect(played.code, played.stderr).toBe(0);
    const calls = vendor.calls.length;
    expect(calls).toBeGreaterThan(2);
    expect(played.json()).toMatchObject({
      cost_usd: expect.closeTo(calls * COST, 6),
      unmetered: false,
    });
    expect(await run("verify --rerun run")).toMatchObject({ code: 0 });
    await run("export run --format jsonl --out rows.jsonl");
    const rows = readFileSync(join(cwd, "rows.jsonl"), "utf8").trim().split("\n");
    const own = rows.map((row) => JSON.parse(row)).filter(({ agent }) => agent === "mine");
    expect(own).toHaveLength(calls);
    for (const { reply, move } of own) expect(reply).toBe(move);
  },
);

it("fails a gate whose program costs more than --max-cost", async () => {
  const { run } = await project();
  const { code, stdout, stderr } = await run(
    "gate --candidate mine --baseline bot:random --game connect4 --max-cost 0.001 --max-rounds 2",
  );
  expect(code, stdout + stderr).toBe(1);
  expect(stdout).toContain("took 0.00125 dollars a move, over the limit of 0.001");
});
