import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { builtInGames } from "@tiltyard/games";
import { expect, test } from "vitest";
import { scratch, start, tiltyard } from "../cli.ts";
import {
  addressFrom,
  atFrame,
  expectUsable,
  IN_FIREFOX,
  MARKUP,
  PHONE,
  shows,
  useBrowser,
} from "./browser.ts";

const open = useBrowser();
const BOTS = ["bot:greedy", "bot:random"];

async function run(cwd, ...args) {
  const done = await tiltyard(args, { cwd });
  expect(done.code, done.stderr).toBe(0);
  return done;
}

/** Plays a match into `match.jsonl`. `edit` may change its lines in place. */
async function played(args, edit = () => {}) {
  const cwd = scratch();
  await run(cwd, "match", ...args, "--seed", "7", "--out", "match.jsonl");
  const path = join(cwd, "match.jsonl");
  const lines = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  edit(lines);
  writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  return cwd;
}

async function exported(cwd, source, ...flags) {
  const out = join(scratch(), "page.html");
  const { stdout } = await run(cwd, "export", source, "--format", "html", "--out", out, ...flags);
  return { url: pathToFileURL(out).href, html: readFileSync(out, "utf8"), stdout };
}

const TABLES = builtInGames.flatMap(({ name, seats }) =>
  [...new Set([seats.min, seats.max])].map((count) => [name, count]),
);

test.each(TABLES)("draws every frame of %s with %i seats, in each view", async (game, seats) => {
  const agents = Array.from(
    { length: seats },
    (_, seat) => `${MARKUP.replaceAll("=", "")}${seat}=${BOTS[seat % 2]}`,
  );
  const { url } = await exported(await played([game, ...agents]), "match.jsonl");
  const page = await open(url, seats > 2 ? PHONE : {});
  await shows(page, ".mark", "Verified");
  const last = Number(await page.getByRole("slider").getAttribute("max"));
  for (let frame = 1; frame <= last; frame++) {
    await page.keyboard.press("v");
    await page.keyboard.press("ArrowRight");
    await atFrame(page, frame);
    expect(await page.innerHTML(".stage")).not.toMatch(/NaN|undefined|Infinity/);
  }
  expect(await page.locator(".board svg, .board img").count()).toBe(1);
  await shows(page, ".caption strong", /win|is over/);
  await expectUsable(page);
});

test("plays, pauses, steps and scrubs, and links to any move", async () => {
  const { url } = await exported(await played(["clash", ...BOTS]), "match.jsonl");
  const page = await open(`${url}#move=3&view=1`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await atFrame(page, 3);
  expect(await page.getByRole("radio", { name: "bot:random" }).isChecked()).toBe(true);
  await page.keyboard.press("ArrowLeft");
  await atFrame(page, 2);
  await page.getByRole("slider").fill("4");
  await atFrame(page, 4);
  await page.getByRole("link", { name: "Copy link" }).click();
  await shows(page, ".tools", "Copied");
  const linked = await open(await page.evaluate("navigator.clipboard.readText()"));
  await atFrame(linked, 4);

  await linked.keyboard.press("+");
  expect(await linked.getByLabel("Speed").inputValue()).toBe("2");
  await linked.keyboard.press("Home");
  await linked.keyboard.press(" ");
  await atFrame(linked, 2);
  await linked.getByRole("button", { name: "Pause" }).click();
  await linked.getByRole("button", { name: "Play", exact: true }).waitFor();
  await linked.keyboard.press("End");
  await shows(linked, ".caption", "wins");
});

test("shows a seat's secrets only in its own view and in everything", async () => {
  const { url } = await exported(await played(["clash", ...BOTS]), "match.jsonl");
  const page = await open(`${url}#move=1`);
  await atFrame(page, 1);
  for (const [view, loadouts] of [
    ["Spectator", 0],
    ["bot:greedy", 1],
    ["Everything", 2],
  ]) {
    await page.getByRole("radio", { name: view }).check();
    await expect.poll(() => page.locator(".move", { hasText: "equip" }).count()).toBe(loadouts);
    expect(await page.locator(".skill", { hasText: "?" }).count()).toBe(6 - 3 * loadouts);
  }
});

// Playwright cannot set this preference in Firefox.
test.skipIf(IN_FIREFOX).each(["reduce", "no-preference"])(
  "moves only if motion is wanted (%s)",
  async (reducedMotion) => {
    const { url } = await exported(await played(["connect4", ...BOTS]), "match.jsonl");
    const page = await open(`${url}#move=2`, { reducedMotion });
    const animation = await page
      .locator(".drop")
      .evaluate((disc) => getComputedStyle(disc).animationName);
    expect(animation).toBe(reducedMotion === "reduce" ? "none" : "drop");
  },
);

test("keeps names, taunts and replies as text, and redacts on request", async () => {
  const cwd = await played(["clash", ...BOTS], (lines) => {
    lines[0].agents[0].name = MARKUP;
    const reply = { text: `REPLY ${MARKUP}${"x".repeat(2 ** 20)}`, thinking: "THOUGHT" };
    const bill = { tokens: { input: 1234, output: 56 }, cost_usd: 0.012, ms: 2500 };
    const said = lines.findLast(({ turn, digest }) => turn === 2 && digest);
    said.say = MARKUP;
    const call = { type: "call", seat: said.seat, turn: 2, prompt: "PROMPT", reply, ...bill };
    lines.splice(lines.indexOf(said), 0, call);
  });
  const whole = await exported(cwd, "match.jsonl");
  expect(whole.stdout).toMatch(/includes private text/);
  expect(whole.html).not.toContain("<img src=x");
  const page = await open(`${whole.url}#move=2`, { colorScheme: "dark" });
  await shows(page, ".bubble", MARKUP);
  await shows(page, ".seats", MARKUP);
  for (const text of [
    `REPLY ${MARKUP}`,
    "PROMPT",
    "THOUGHT",
    "2.5 s · 1,234 tokens in · 56 out · $0.012",
  ]) {
    await shows(page, ".inspector", text);
  }
  await shows(page, "footer", "includes private text");
  expect(await page.locator("img").count()).toBe(0);
  await expectUsable(page);

  const redacted = await exported(cwd, "match.jsonl", "--redact");
  expect(redacted.html).not.toMatch(/REPLY |THOUGHT|"PROMPT/);
  await page.goto(`${redacted.url}#move=2`);
  await shows(page, ".inspector", "1,234 tokens in");
  await shows(page, "footer", "left out");
});

test("seeks through 10,000 events and a 1 MB reply, drawing only what is in sight", async () => {
  const long = ["leduc", ...BOTS, "--option", "hands=1000", "--json"];
  const cwd = await played(long, (lines) => {
    const events = lines.flatMap((line, index) => {
      if (line.type !== "move") return [line];
      const { seat, turn } = line;
      const reply = { text: index === 2000 ? "long ".repeat(210_000) : "short" };
      const bill = { tokens: { input: 1, output: 1 }, cost_usd: 0, ms: 1 };
      const call = { type: "call", seat, turn, prompt: "", reply, ...bill };
      return [{ type: "reserve", seat, turn, usd: 0 }, call, line];
    });
    lines.splice(0, lines.length, ...events);
    expect(lines.length).toBeGreaterThan(10_000);
  });
  const page = await open((await exported(cwd, "match.jsonl")).url);
  await page.getByRole("slider").fill("2000");
  await shows(page, ".moves [aria-current]", "2000");
  const inSight = async () => {
    const [row, list] = await Promise.all(
      [".moves [aria-current]", ".moves"].map((part) => page.locator(part).boundingBox()),
    );
    return row.y >= list.y && row.y + row.height <= list.y + list.height;
  };
  expect(await inSight()).toBe(true);
  await page.locator(".moves").evaluate((list) => list.scrollTo(0, 0));
  await shows(page, ".moves", "Start");
  await page.getByRole("button", { name: "Show more (1,047,000 characters left)" }).click();
  await shows(page, ".inspector", "1,020,000 characters left");
  expect(await page.locator("*").count()).toBeLessThan(1000);
});

test("names the line at which a log fails", async () => {
  const cwd = await played(["connect4", ...BOTS], (lines) => {
    lines[3].move = lines[3].move === "1" ? "2" : "1";
  });
  const page = await open((await exported(cwd, "match.jsonl")).url);
  await shows(page, ".mark", "Fails at line 4");
  await shows(page, ".position", "0 / 2");
  await expectUsable(page);
});

test("marks the blunders of a graded log, served by replay --web", async () => {
  const cwd = await played([
    "connect4",
    "bot:random",
    "bot:random",
    "--option",
    "columns=5",
    "--option",
    "rows=4",
  ]);
  const { stdout } = await run(cwd, "grade", "match.jsonl");
  const page = await open(await addressFrom(start(["replay", "match.jsonl", "--web"], { cwd })));
  await page.locator(".graph .blunder").first().waitFor();
  await page.keyboard.press("b");
  await shows(page, ".inspector", /Blunder.*was best/);
  await page.locator(".board .better").waitFor();
  await shows(page, ".inspector h2", `Move ${/^(\d+) .*blunder/m.exec(stdout)[1]}`);
  await expectUsable(page);
});

test("replay --web opens in the view of --seat", async () => {
  const page = await open(await addressFrom(start(["replay", "demo", "--web", "--seat", "1"])));
  await atFrame(page, 0);
  expect(await page.getByRole("radio", { name: "bot:search" }).isChecked()).toBe(true);
});

test("replay --web ends with an error if a run cannot be read", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "run.jsonl"), "{}\n");
  const { code, stderr } = await tiltyard(["replay", ".", "--web"], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining("not the plan of a run")]);
});

test("does not undo a link that is followed just as the address is updated", async () => {
  const page = await open((await exported(scratch(), "demo")).url);
  await atFrame(page, 0);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press("ArrowRight");
  await atFrame(page, 1);
  // As when a link has changed the address, and its event is still to come.
  await page.evaluate("history.pushState(null, '', '#move=5')");
  await page.clock.runFor(1000);
  expect(await page.evaluate("location.hash")).toBe("#move=5");
});

/** The example game, with another `draw`. */
function highCardWith(draw) {
  const path = join(scratch(), "game.mjs");
  const example = new URL("../../examples/high-card.mjs", import.meta.url);
  writeFileSync(path, `import game from "${example}"; export default { ...game, draw: ${draw} };`);
  return path;
}

test("shows a plug-in's drawing as an image, in which no script runs", async () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="alert(1)"><script>alert(2)</script><circle r="9" fill="#123"/></svg>`;
  const game = highCardWith(`() => ${JSON.stringify(svg)}`);
  const { url } = await exported(await played([game, ...BOTS]), "match.jsonl", "--game", game);
  const page = await open(`${url}#move=2`, PHONE);
  await atFrame(page, 2);
  await page.locator(".board img").evaluate((image) => image.decode());
  expect(await page.locator(".board svg, .board script").count()).toBe(0);
  await expectUsable(page);
});

test("shows a whisper only to its two seats, and a note only to its own", async () => {
  const cwd = await played(["scuttle", ...BOTS, "bot:silent"], (lines) => {
    const first = lines.find(({ type, seat }) => type === "move" && seat === 0);
    Object.assign(first, { say: "psst", to: 1, note: "my plan" });
  });
  const { url } = await exported(cwd, "match.jsonl");
  const seen = [];
  for (const view of ["everything", "0", "1", "2", "spectator"]) {
    const page = await open(`${url}#move=1&view=${view}`);
    await atFrame(page, 1);
    const text = await page.textContent("main");
    seen.push(["psst", "my plan"].filter((secret) => text.includes(secret)).join());
  }
  expect(seen).toEqual(["psst,my plan", "psst,my plan", "psst", "", ""]);
});

test("lists public moves under their streets, and draws no hand for a seat that is out", async () => {
  const cwd = await played(["holdem", ...BOTS, ...BOTS, ...BOTS, "--option", "carry=true"]);
  const page = await open(`${(await exported(cwd, "match.jsonl")).url}#move=1&view=spectator`);
  await shows(page, ".moves", /Hand 1, pre-flop.*(fold|call|raise)/);
  expect(await page.textContent(".moves")).not.toContain("secret");
  await page.getByRole("radio", { name: "Everything" }).check();
  await page.keyboard.press("End");
  await shows(page, ".board .folded", "broke");
  const faces = page.locator('.board .folded text[font-size="42"]');
  expect(await faces.count()).toBe(0);
});

test("shows a malformed call as it was sent, and why the match is unfinished", async () => {
  const cwd = await played(["connect4", ...BOTS], (lines) => {
    const reply = { text: "", calls: [{ name: "make_move", arguments: '{"column": 4}' }] };
    const bill = { tokens: { input: 1, output: 1 }, cost_usd: 0, ms: 1 };
    const call = { type: "call", seat: 0, turn: 2, prompt: "", reply, ...bill };
    lines.splice(3, Infinity, call, { type: "stopped", cause: "budget", message: "Spent $1." });
  });
  const page = await open(`${(await exported(cwd, "match.jsonl")).url}#move=2`);
  await shows(page, ".inspector", 'make_move {"column": 4}');
  await shows(page, ".caption", "Unfinished: the budget ran out. Spent $1.");
});

test("keeps its keys after a click, and its theme after a reload", async () => {
  const page = await open((await exported(scratch(), "demo")).url);
  await page.getByRole("radio", { name: "Spectator" }).click();
  await page.keyboard.press("ArrowRight");
  await atFrame(page, 1);
  expect(await page.getByRole("radio", { name: "Spectator" }).isChecked()).toBe(true);
  await page.getByRole("button", { name: "light and dark" }).click();
  await page.keyboard.press(" ");
  await page.getByRole("button", { name: "Pause" }).waitFor();
  await page.reload();
  expect(await page.getAttribute("html", "data-theme")).toBe("dark");
});

test.each([PHONE, { viewport: { width: 1280, height: 800 } }])(
  "keeps Next in one place on the screen ($viewport.width px)",
  async (screen) => {
    const cwd = await played(["clash", ...BOTS, ...BOTS], (lines) => {
      for (const line of lines)
        if (line.type === "move" && line.digest) line.say = "on ".repeat(60).trim();
    });
    const page = await open((await exported(cwd, "match.jsonl")).url, screen);
    const { x, y } = await page.getByRole("button", { name: "Next move" }).boundingBox();
    for (let frame = 1; frame <= 8; frame++) {
      await page.mouse.click(x + 20, y + 20);
      await atFrame(page, frame);
    }
    await shows(page, ".caption", "bot:greedy [0]");
    await page.locator(".skill").first().click();
    await expect(page.getByRole("tooltip").first().textContent()).resolves.toMatch(
      /Costs \d energy/,
    );
  },
);

test("shows a plug-in game that draws nothing as its text", async () => {
  const game = highCardWith(undefined);
  const { url } = await exported(await played([game, ...BOTS]), "match.jsonl", "--game", game);
  const page = await open(`${url}#move=2`, PHONE);
  await atFrame(page, 2);
  expect(await page.locator(".board pre:visible").count()).toBe(3);
  await expectUsable(page);
});

test("leads from a run's standings to its matches, exported and served", async () => {
  const cwd = scratch();
  const odd = MARKUP.replaceAll("=", "");
  const agents = [...BOTS, `${odd}=bot:random`].flatMap((agent) => ["--agent", agent]);
  const games = ["--game", "connect4", "--game", "bargain"];
  await run(cwd, "tournament", ...games, ...agents, "--rounds", "2", "--out", "run");
  const served = await addressFrom(start(["replay", "run", "--web"], { cwd }));
  for (const [url, options] of [
    [(await exported(cwd, "run")).url, PHONE],
    [served, {}],
  ]) {
    const page = await open(url, options);
    await shows(page, "#matches", "24 matches");
    await page.locator(".chart > svg").waitFor();
    await expectUsable(page);
    await page.getByLabel("Search the matches").fill("BARGAIN onerror");
    await shows(page, "#matches", /^8 matches/);
    await page.getByLabel("Search the matches").fill("");
    await page.getByRole("link", { name: "Bargain" }).click();
    await shows(page, ".ratings th", "Adjusted mean");
    await page.getByRole("link", { name: "Connect Four" }).click();
    const cell = page.getByLabel(/^bot:greedy against <\/script>/);
    const link = () => cell.evaluate(({ href }) => href.baseVal);
    await expect.poll(link, { timeout: 10_000 }).toContain("connect4");
    await cell.click();
    await shows(page, "#matches", /^4 matches/);
    await page.locator(".match-list a").first().click();
    await shows(page, ".mark", "Verified");
    await shows(page, ".seats", odd);
    expect(await page.locator("img").count()).toBe(0);
  }
});
