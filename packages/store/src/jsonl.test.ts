import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../../test/cli.ts";
import { appendJsonl, readJsonl } from "./jsonl.ts";

function fileOf(content) {
  const path = join(scratch(), "lines.jsonl");
  writeFileSync(path, content);
  return path;
}

const read = (path) => [...readJsonl(path, (value) => value ?? "damaged")];

it.each(["sole", "shared"])("a %s writer drops a torn line, wherever it was cut", (access) => {
  const torn = Buffer.from('{"name":"棋士"}');
  for (let length = 1; length < torn.length; length++) {
    const path = fileOf(Buffer.concat([Buffer.from('{"n":1}\n'), torn.subarray(0, length)]));
    expect(read(path)).toEqual([{ n: 1 }]);
    appendJsonl(path, access, [{ n: 2 }]);
    expect(read(path)).toEqual([{ n: 1 }, { n: 2 }]);
    if (access === "sole") expect(readFileSync(path, "utf8")).toBe('{"n":1}\n{"n":2}\n');
  }
});

it.each(["sole", "shared"])("a %s writer keeps a whole line with no line break", (access) => {
  const path = fileOf('\uFEFF{"n":1}');
  appendJsonl(path, access, [{ n: 2 }]);
  expect(read(path)).toEqual([{ n: 1 }, { n: 2 }]);
});

it("reports a bad line that has its line break as damaged", () => {
  expect(read(fileOf('{"n":1\r\n\r\n{"n":2}\r\n'))).toEqual(["damaged", { n: 2 }]);
});

it("reads lines that are longer than a chunk, and characters that span two", () => {
  const values = [{ n: 1 }, { text: "棋".repeat(200_000) }, { n: 2 }];
  const path = join(scratch(), "new", "lines.jsonl");
  appendJsonl(path, "new", values);
  expect(read(path)).toEqual(values);
  expect(() => appendJsonl(path, "new", values)).toThrow(/EEXIST/);
});
