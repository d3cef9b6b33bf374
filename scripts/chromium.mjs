import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

function onPath(browser, names) {
  const found = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found) throw new Error(`${browser} is needed, and is not on PATH.`);
  return found;
}

/** Starts the Chromium on PATH, headless, with none of its own traffic to the network. */
export function launchChromium() {
  const executablePath = onPath("Chromium", ["chromium", "chromium-browser"]);
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args });
}

/** The same for a stock Firefox, which Playwright drives over WebDriver BiDi. */
export function launchFirefox() {
  const executablePath = onPath("Firefox", ["firefox-esr", "firefox"]);
  const firefoxUserPrefs = { "network.dns.disabled": true };
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
}
