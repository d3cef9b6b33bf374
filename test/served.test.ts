import { servedModels } from "@tiltyard/engine";
import { expect, test } from "vitest";
import { Meter } from "../packages/tournament/src/standings/usage.ts";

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
  const meter = new Meter();
  meter.add({ agent: "one", score: 1, moves: 1, served: ["a"] });
  meter.add({ agent: "two", score: 1, moves: 1, served: ["b"] });
  expect(meter.read(false)).not.toHaveProperty("served_by");
  meter.add({ agent: "two", score: 1, moves: 1, served: ["c"] });
  expect(meter.read(false).served_by).toEqual(["b", "c"]);
});
