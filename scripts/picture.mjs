// Draws the demo match as docs/fight.gif, for the README, and as docs/clash.png, for the manual.
// It needs a build, and the second picture needs Chromium.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.mjs";

const MOVE = 11;

function exportDemo(out) {
  rmSync(out, { force: true });
  execFileSync(process.execPath, ["dist/cli.js", "export", "demo", "--out", out]);
}

exportDemo("docs/fight.gif");

const folder = mkdtempSync(join(tmpdir(), "tiltyard-picture-"));
const file = join(folder, "demo.html");
exportDemo(file);
const browser = await launchChromium();
try {
  const viewport = { width: 1280, height: 800 };
  const page = await browser.newPage({ viewport, colorScheme: "dark", reducedMotion: "reduce" });
  await page.goto(`${pathToFileURL(file)}#move=${MOVE}`);
  await page.locator(`.stage[data-frame="${MOVE}"]`).waitFor();
  await page.screenshot({ path: "docs/clash.png" });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
