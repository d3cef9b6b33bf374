import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import {
  defineAgent,
  reportRuns,
  runGate,
  runTournament,
} from "../../packages/tiltyard/src/index.ts";
import { scratch } from "../cli.ts";
import { fakeProvider } from "../model-match.ts";

const program = (meter) =>
  defineAgent({
    name: "mine",
    spec: "exec:false",
    files: [fileURLToPath(import.meta.url)],
    env: ["OPENAI_API_KEY"],
    meter,
  });

function tournament(meter, rounds, out = join(scratch(), "run")) {
  return runTournament({
    games: ["connect4"],
    agents: [program(meter), "bot:random"],
    rounds,
    out,
  });
}

test("what a program spent unmetered stays unknown once it is metered", async () => {
  await fakeProvider();
  const [before, metered] = [await tournament(false, 1), await tournament(true, 1)];
  expect(metered.unmetered).toBe(false);
  expect(reportRuns([metered.run, before.run]).unmetered).toBe(true);
  expect(await tournament(true, 2, before.run)).toMatchObject({ matches: 4, unmetered: true });
  expect(reportRuns([before.run]).unmetered).toBe(true);
});

test("a gate that began unmetered says so, and cannot limit the cost", async () => {
  await fakeProvider();
  const options = {
    games: ["connect4"],
    baseline: "bot:random",
    maxRounds: 2,
    out: join(scratch(), "run"),
  };
  await runGate({ ...options, candidate: program(false) });
  const again = { ...options, candidate: program(true) };
  expect((await runGate(again)).unmetered).toBe(true);
  await expect(runGate({ ...again, maxCost: 1 })).rejects.toThrow("cannot be seen");
});

test("a metered program that plays without the host's address is never reported at $0", async () => {
  await fakeProvider();
  const file = join(scratch(), "agent.mjs");
  const library = new URL("../../dist/index.js", import.meta.url);
  writeFileSync(
    file,
    `import { playAgent } from "${library}"; await playAgent((seen) => seen.legal_moves[0]);`,
  );
  const spec = `exec:node ${file}`;
  const candidate = defineAgent({ name: "mine", spec, files: [file], env: ["OPENAI_API_KEY"] });
  const out = join(scratch(), "run");
  const options = { games: ["connect4"], baseline: "bot:random", maxRounds: 1, maxCost: 1, out };
  expect(await runGate({ ...options, candidate })).toMatchObject({
    verdict: "error",
    reason: expect.stringContaining("no model call through the host"),
    unmetered: true,
  });
  expect(reportRuns([out]).unmetered).toBe(true);
});
