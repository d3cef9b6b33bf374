import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { exportPath } from "../../packages/review/src/index.ts";
import { scratch } from "../cli.ts";
import { atFrame, IN_FIREFOX, useBrowser } from "./browser.ts";

const open = useBrowser();

async function openLog(log, fragment) {
  const out = join(scratch(), "match.html");
  await exportPath(log, { format: "html", out });
  return open(`${pathToFileURL(out)}#${fragment}`);
}

async function save(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).click(),
  ]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

// Firefox saves the files, but Playwright is not told of them.
test.skipIf(IN_FIREFOX)(
  "one click saves the move as PNG, and another the match as GIF",
  async () => {
    const page = await openLog("examples/demo.jsonl", "move=11");
    await atFrame(page, 11);
    const png = await save(page, "Save this move as PNG");
    expect(png.name).toMatch(/^clash-\w+-11\.png$/);
    expect([png.bytes.readUInt32BE(16), png.bytes.readUInt32BE(20)]).toEqual([1920, 1080]);
    const gif = await save(page, "Save the match as GIF");
    expect(gif.bytes.toString("latin1", 0, 6)).toBe("GIF89a");
    expect(gif.bytes.length).toBeGreaterThan(100_000);
    expect(gif.bytes.length).toBeLessThan(8_000_000);
  },
);
