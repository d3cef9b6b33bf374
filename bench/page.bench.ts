import { execFileSync, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { formatLines, type Line } from "@tiltyard/engine";
import { readLog } from "@tiltyard/store";
import type { Browser, Page } from "playwright-core";
import { launchChromium } from "../scripts/chromium.mjs";
import { type Bench, CLI, inScratch, median, milliseconds, type Row } from "./measure.ts";

const BOARD = ".stage svg";
const REPORT = ".ratings svg";
/** Milliseconds in which Chromium is still busy setting up a new window, whatever page it shows. */
const NEW_WINDOW = 1500;

/** Runs in the page: settles, with the time since its navigation began, once `selector` is painted. */
const PAINTED = `(selector) => new Promise((resolve) => {
  const look = () => document.querySelector(selector)
    ? setTimeout(() => resolve(performance.now()))
    : requestAnimationFrame(look);
  requestAnimationFrame(look);
})`;

/** Runs in the page: drags the scrubber to each frame, and times it until that frame is painted. */
const SEEK = `async (frames) => {
  const times = [];
  for (const frame of frames) {
    const slider = document.querySelector(".graph input");
    const start = performance.now();
    slider.value = frame;
    slider.dispatchEvent(new Event("input"));
    times.push((await (${PAINTED})('.stage[data-frame="' + frame + '"]')) - start);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return times;
}`;

function row(feature: string, through: string, value: number, atMost?: number): Row {
  return { feature, through, value, unit: "ms", atMost };
}

async function paint(page: Page, url: string, selector: string): Promise<number> {
  await page.goto(url, { waitUntil: "commit" });
  return page.evaluate<number>(`(${PAINTED})(${JSON.stringify(selector)})`);
}

/** Each visit is in a fresh profile, with nothing cached. */
async function visits(browser: Browser, runs: number, visit: (page: Page) => Promise<number>) {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await sleep(NEW_WINDOW);
    times.push(await visit(page));
    await page.close();
  }
  return median(times);
}

/** From starting `replay --web` to the painted page. */
async function served(page: Page, source: string, selector: string): Promise<number> {
  const start = performance.now();
  const child = spawn(process.execPath, [CLI, "replay", source, "--web"]);
  try {
    const url = await new Promise<string>((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (text) => /http\S+/.exec(String(text))?.forEach(resolve));
      }
      child.on("exit", () => reject(new Error(`replay ${source} --web ended`)));
    });
    await paint(page, url, selector);
    return performance.now() - start;
  } finally {
    child.kill();
  }
}

/** Gives each move a model call, one of them with a reply of 1 MB, and returns that move's frame. */
function addCalls(path: string): { events: number; large: number; frames: number } {
  const { lines } = readLog(path);
  const large = lines.length >> 1;
  const withCalls = lines.flatMap((line, index): Line[] => {
    if (line.type !== "move") return [line];
    const text = "The pot odds favour a call here. ".repeat(index === large ? 32_000 : 6);
    const bill = { tokens: { input: 400, output: 50 }, cost_usd: 0.002, ms: 900 };
    const { seat, turn } = line;
    return [
      { type: "reserve", seat, turn, usd: 0.01 },
      { type: "call", seat, turn, prompt: text.slice(0, 300), reply: { text }, ...bill },
      line,
    ];
  });
  if (withCalls.length < 10_000) throw new Error("The long log has under 10,000 events");
  writeFileSync(path, formatLines(withCalls));
  return { events: withCalls.length, large, frames: lines.length - 2 };
}

async function measure(browser: Browser, folder: string): Promise<Row[]> {
  const tiltyard = (line: string) =>
    execFileSync(process.execPath, [CLI, ...line.split(" ")], { cwd: folder, stdio: "ignore" });
  const exportOf = (source: string) =>
    milliseconds(1, () => tiltyard(`export ${source} --format html --out ${source}.html`));
  const fileOf = (source: string) => pathToFileURL(join(folder, `${source}.html`)).href;
  const opened = (source: string, selector: string) =>
    visits(browser, 5, (page) => paint(page, fileOf(source), selector));
  const web = (source: string, selector: string) =>
    visits(browser, 3, (page) => served(page, join(folder, source), selector));

  tiltyard("match clash bot:search bot:greedy --seed 1 --out clash");
  tiltyard(
    "match leduc bot:noisy10 bot:equilibrium --seed 1 --option hands=1000 --json --out long",
  );
  const { events, large, frames } = addCalls(join(folder, "long"));
  const long = `${events.toLocaleString("en-US")} events with a 1 MB reply`;
  const agents = ["a", "b", "c", "d", "e"].map((name) => `--agent ${name}=bot:random`).join(" ");
  tiltyard(`tournament --game connect4 ${agents} --rounds 5000 --seed 1 --out run`);
  const run = "100,000 matches";

  const rows = [
    row("Export a page", "command line, a clash", await exportOf("clash")),
    row("Export a page", `command line, ${long}`, await exportOf("long")),
    row("Export a page", `command line, ${run}`, await exportOf("run")),
    row("Paint a replay", "exported file, a clash", await opened("clash", BOARD), 500),
    row("Paint a replay", `exported file, ${long}`, await opened("long", BOARD), 500),
    row("Start and paint a replay", "replay --web, a clash", await web("clash", BOARD)),
    row("Open a run", `exported file, ${run}`, await opened("run", REPORT), 2000),
    row("Open a run", `replay --web from its start, ${run}`, await web("run", REPORT), 2000),
  ];
  const targets = Array.from({ length: 20 }, (_, index) => 1 + ((index * 1777) % frames));
  const seeks: number[] = [];
  const slowest = await visits(browser, 3, async (page) => {
    await paint(page, fileOf("long"), BOARD);
    const times = await page.evaluate<number[]>(`(${SEEK})([${[...targets, large]}])`);
    seeks.push(...times);
    return Math.max(...times);
  });
  const file = `exported file, ${long}`;
  return [
    ...rows,
    row("Seek, median", file, median(seeks), 50),
    row("Seek, slowest of 21", file, slowest, 50),
  ];
}

const bench: Bench = async () => {
  const size = gzipSync(readFileSync(new URL("../dist/spectator.html", import.meta.url))).length;
  const browser = await launchChromium();
  const rows = await inScratch((folder) => measure(browser, folder)).finally(() => browser.close());
  const through = "gzipped, before its data";
  return [
    { feature: "Size of the page", through, value: size / 1000, unit: "kB", atMost: 400 },
    ...rows,
  ];
};

export default bench;
