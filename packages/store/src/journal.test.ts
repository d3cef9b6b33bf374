import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { z } from "zod";
import { scratch } from "../../../test/cli.ts";
import { Journal } from "./journal.ts";

const schema = z.object({ usd: z.number() });
const line = (usd) => JSON.stringify({ format: 1, usd });

function journalOf(text) {
  const journal = new Journal(join(scratch(), "spending.jsonl"), schema);
  writeFileSync(journal.path, text);
  return journal;
}

function news(journal) {
  const amounts = [];
  journal.catchUp(({ usd }) => amounts.push(usd));
  return amounts;
}

it.each(["\n", "\r\n", "\r", "\n \n"])("reads lines that end in %j, and adds to them", (end) => {
  for (const last of ["", end]) {
    const journal = journalOf(line(1) + end + line(2) + last);
    expect(news(journal)).toEqual([1, 2]);
    journal.append({ usd: 3 });
    expect(news(journal)).toEqual([3]);
    expect(news(new Journal(journal.path, schema))).toEqual([1, 2, 3]);
  }
});

it("skips a line that a crash tore, wherever it was cut", () => {
  for (let length = 1; length < line(2).length; length++) {
    const journal = journalOf(`${line(1)}\n${line(2).slice(0, length)}`);
    expect(news(journal)).toEqual([1]);
    journal.append({ usd: 3 });
    expect(news(new Journal(journal.path, schema))).toEqual([1, 3]);
  }
});

it("takes a line once its writer has finished it", () => {
  const journal = journalOf(line(1).slice(0, 9));
  expect(news(journal)).toEqual([]);
  appendFileSync(journal.path, `${line(1).slice(9)}\n`);
  expect(news(journal)).toEqual([1]);
});

it.each([
  ["an edit spoilt", '{"format":1,"usd":2,}'],
  ["is too long", "x".repeat(2 ** 21)],
])("refuses a file with a line that %s, so that no charge is lost", (_, row) => {
  const journal = journalOf(`${line(1)}\n${row}\n${line(3)}\n`);
  expect(() => news(journal)).toThrow(/spending.jsonl has a line that/);
});
