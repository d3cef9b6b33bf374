import { readdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { newShapesFirst } from "./row-order.ts";

test("the first row of each shape is moved up to the rows that stay in order", async () => {
  const folder = scratch();
  const tools = [[], [], [], [], [{ name: "é" }], [{ name: "b" }], [{ name: 1 }], [{ name: 0.5 }]];
  const rows = tools.map((tools, id) => ({ id, tools }));
  const lines = rows.map((row) => `${JSON.stringify(row)}\n`);
  const written = await text(newShapesFirst(rows, `${folder}/out`, 2 * lines[0].length));
  expect(written).toBe([0, 1, 4, 6, 7, 2, 3, 5].map((id) => lines[id]).join(""));
  expect(readdirSync(folder)).toEqual([]);
});

test("rows that wait in the temporary file all come back, in order", async () => {
  const rows = Array.from({ length: 3000 }, (_, id) => ({ id, text: "é".repeat(200) }));
  const written = await text(newShapesFirst(rows, `${scratch()}/out`, 1000));
  expect(written.trim().split("\n").map(JSON.parse)).toEqual(rows);
});
