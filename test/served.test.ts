import { servedModels } from "@tiltyard/engine";
import { expect, test } from "vitest";
import { UsageTotals } from "../packages/tournament/src/standings/usage.ts";
import { scratch, tiltyard } from "./cli.ts";
import { fakeProvider } from "./model-match.ts";

const call = (seat, model) => ({ type: "call", seat, served: model && { model } });

test("a seat's models are named once each, without a file's folder or control characters", () => {
  const lines = [
    call(0, "/home/me/a.gguf"),
    call(0, "org/b\n"),
    call(0, "org/b"),
    call(0),
    call(1, "c"),
  ];
  expect(servedModels(lines, 0)).toEqual(["a.gguf", "org/b"]);
});

test("a row that pools agents with one model each is not served by several", () => {
  const meter = new UsageTotals();
  meter.add({ agent: "one", score: 1, moves: 1, served: ["a"] });
  meter.add({ agent: "two", score: 1, moves: 1, served: ["b"] });
  expect(meter.read(false)).not.toHaveProperty("served_by");
  meter.add({ agent: "two", score: 1, moves: 1, served: ["c"] });
  expect(meter.read(false).served_by).toEqual(["b", "c"]);
});

test("a match, a run's report and a gate say that an agent was served by several models", async () => {
  const script = ({ number, legal }) => {
    const move = { name: "make_move", arguments: JSON.stringify({ move: legal[0] }) };
    const delta = { tool_calls: [{ index: 0, id: "a", function: move }] };
    const choices = [{ delta, finish_reason: "tool_calls" }];
    return { events: [{ model: number % 2 ? "big" : "small", choices }, "[DONE]"] };
  };
  const agent = `auto=${(await fakeProvider([], { script })).spec()}`;
  const cwd = scratch();
  const run = async (line) => (await tiltyard(line.split(" "), { cwd })).stdout;
  const note = "auto was served by several models: big, small.";
  expect(await run(`match connect4 ${agent} bot:greedy --seed 1`)).toContain(note);
  await run(`tournament --game connect4 --agent ${agent} --agent bot:greedy --rounds 1 --out run`);
  expect(await run("report run")).toContain(note);
  const gate = `gate --game connect4 --candidate ${agent} --baseline bot:random --max-rounds 2`;
  expect(await run(gate)).toContain("the candidate was served by several models: big, small.");
});
