import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatLines } from "@tiltyard/engine";
import { expect, test } from "vitest";
import { scratch } from "../../../test/cli.ts";
import { startBids } from "../../engine/src/sealed-bids.fixture.ts";
import { readText } from "./files.ts";
import { readLog } from "./log-file.ts";

function saved(contents) {
  const file = join(scratch(), "file");
  writeFileSync(file, contents);
  return file;
}

function logText() {
  const { referee, lines } = startBids(2);
  referee.move(0, { move: "low", say: "Olé" });
  return formatLines(lines);
}

test("text that is not UTF-8 is refused, even if only its last letter shows it", () => {
  const file = saved(Buffer.from("Meet at the café", "latin1"));
  expect(() => readText(file, 100)).toThrow("save it as UTF-8");
});

test.each(["\r\n", "\r"])("a log whose lines end in %j reads as a clean one", (ending) => {
  const text = logText();
  expect(readLog(saved(text.replaceAll("\n", ending)))).toEqual(readLog(saved(text)));
});

test("a log that was cut off inside a character is torn, and keeps its earlier lines", () => {
  const bytes = Buffer.from(logText());
  const log = readLog(saved(bytes.subarray(0, bytes.indexOf("é") + 1)));
  expect(log).toMatchObject({ lines: [{ type: "match" }], damage: { torn: true } });
});
