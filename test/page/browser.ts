import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished, vi } from "vitest";
import { launchChromium, launchFirefox } from "../../scripts/chromium.mjs";

/** Text that would run, or break out of its place, if it were ever taken for markup. */
export const MARKUP = "</script><img src=x onerror=alert(1)><!--$&";

export const IN_FIREFOX = process.env.TILTYARD_BROWSER === "firefox";

/** zod tries whether it may compile code, and does without. Only Firefox logs the refusal. */
const EVAL_PROBE = /blocked a JavaScript eval/;

export const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };

/**
 * Starts one browser for a file of tests, and gives the function that opens a page in it. A test
 * fails if its page logs an error, opens a dialog or reaches beyond this machine.
 */
export function useBrowser() {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await (IN_FIREFOX ? launchFirefox() : launchChromium());
  });
  afterAll(() => browser?.close());
  return async (url, { tolerated = /^$/, ...options } = {}) => {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
    const faults = [];
    page.on("console", (message) => {
      if (EVAL_PROBE.test(message.text())) return;
      if (["error", "warning"].includes(message.type())) faults.push(message.text());
    });
    page.on("pageerror", (error) => EVAL_PROBE.test(error.stack) || faults.push(error.stack));
    page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
    page.on("request", (request) => {
      if (!/^(file:|data:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url()))
        faults.push(request.url());
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults.filter((fault) => !tolerated.test(fault))).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

export function atFrame(page, frame) {
  return page.locator(`.stage[data-frame="${frame}"]`).waitFor();
}

/** Waits until an element holds some text. */
export function shows(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

/** No serious finding by axe, and nothing wider than the screen. */
export async function expectUsable(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ iframes: false })");
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  expect(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
  ).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth - innerWidth")).toBeLessThan(1);
}

/** Waits for a running command to print the page's address. */
export function addressFrom({ output }) {
  const find = () =>
    /http:\/\/127\.0\.0\.1:\d+\/(#\S+)?(?=\s)/.exec(output.stderr + output.stdout)?.[0];
  return vi.waitUntil(find, { timeout: 60_000 });
}
