import { expect, onTestFinished, test } from "vitest";
import { FrontPage } from "./front-page.ts";

test.each([
  [10, ["title", "tables", "finished"], []],
  [10_000, ["title", "tables"], ["finished"]],
])("sends each part once, and a long list after the rest (%i rows)", async (length, ...events) => {
  const home = { title: "run", tables: [], finished: { rows: Array(length).fill([]) } };
  const topic = new FrontPage(async () => home).topic();
  const parts = async () => Object.keys(JSON.parse((await topic.next()).json ?? "{}"));
  onTestFinished(topic.watch(() => {}));
  expect([await parts(), await parts(), await parts()]).toEqual([...events, []]);
});
