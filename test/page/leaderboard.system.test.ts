import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch, start, tiltyard } from "../cli.ts";
import { startFakeProvider } from "../fake-provider.ts";
import { addressFrom, expectUsable, PHONE, shows, useBrowser } from "./browser.ts";

const open = useBrowser();

test("sorts, searches and saves a served run, keeps the reader's place, and follows a resume", async ({
  onTestFinished,
}) => {
  const cwd = scratch();
  const fake = await startFakeProvider({
    script: ({ number }) => ({ move: number <= 2 ? "1" : "nonsense" }),
  });
  onTestFinished(() => fake.close());
  const agents = [
    `${fake.spec("some-model")}?max_tokens=1000&price=1/2`,
    "bot:greedy",
    "bot:random",
  ];
  const entries = agents.flatMap((agent) => ["--agent", agent]);
  await tiltyard(
    ["tournament", "--game", "connect4", ...entries, "--rounds", "5", "--out", "run"],
    { cwd },
  );
  const page = await open(await addressFrom(start(["replay", "run", "--web"], { cwd })), PHONE);
  await shows(page, ".headline", "bot:greedy leads");
  await expectUsable(page);

  const names = page.locator(".ratings tbody .agent");
  await page.getByRole("button", { name: "Rating", exact: true }).dblclick();
  await expect
    .poll(() => names.allTextContents())
    .toEqual(["some-model", "bot:random", "bot:greedy"]);
  await page.getByLabel("Search the agents").fill("RAND");
  await expect.poll(() => names.allTextContents()).toEqual(["bot:random"]);

  for (const chart of ["Rating", "Head to head", "Rating against cost"]) {
    const saving = page.waitForEvent("download");
    await page.getByLabel(`Save SVG: ${chart}`, { exact: true }).click();
    const svg = readFileSync(await (await saving).path(), "utf8");
    expect(svg).toMatch(/^<svg xmlns=.*some-model/s);
    expect(svg).not.toContain("var(--");
  }

  const search = page.getByLabel("Search the matches");
  await search.fill("forfeit");
  await shows(page, "#matches", /^20 matches/);
  await search.fill("connect");
  await page.getByRole("button", { name: "Show more" }).click();
  const last = page.locator(".match-list a").nth(29);
  await last.scrollIntoViewIfNeeded();
  const scrolled = await page.evaluate("scrollY");
  await last.click();
  await shows(page, ".mark", "Verified");
  await page.goBack();
  await last.waitFor();
  expect(await search.inputValue()).toBe("connect");
  expect(await page.evaluate("scrollY")).toBe(scrolled);

  await tiltyard(
    ["tournament", "--game", "connect4", ...entries, "--rounds", "6", "--out", "run"],
    { cwd },
  );
  await shows(page, "#matches", /^36 matches/);
});
