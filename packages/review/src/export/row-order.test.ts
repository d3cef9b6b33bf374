import { readdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { newShapesFirst } from "./row-order.ts";

test("the first row of each shape is moved up to the rows that stay in order", async () => {
  const folder = scratch();
  const tools = [[], [], [], [], [{ name: "é" }], [{ name: "b" }], [{ name: 1 }]];
  const rows = tools.map((tools, id) => `${JSON.stringify({ id, tools })}\n`);
  const written = await text(newShapesFirst(rows, `${folder}/out`, 2 * rows[0].length));
  expect(written).toBe([0, 1, 4, 6, 2, 3, 5].map((id) => rows[id]).join(""));
  expect(readdirSync(folder)).toEqual([]);
});
