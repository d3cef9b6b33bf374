import { readFileSync } from "node:fs";
import type { Boot, Replay } from "./data.ts";

/** Raise it with any change to the data in an exported file. */
const PAGE_FORMAT = 2;

// The bundle has the page beside it. Source that is run as it stands finds it in the last build.
const BUILT = import.meta.url.endsWith(".ts") ? "../../../../dist/" : "./";

export function builtFile(name: string): URL {
  return new URL(BUILT + name, import.meta.url);
}

/** The scripts that apps/spectator/vite.config.ts builds apart from the page's own. */
const LIBRARY = /<script id="library-(\w+)">.*?<\/script>/gs;

let built: string | undefined;

/** A replay paints much sooner without the libraries that it has no use for. */
function libraryFor(boot: Boot): string | undefined {
  if (boot.mode === "app") return "chat";
  return boot.mode === "served" || boot.home ? "charts" : undefined;
}

/** A block of data that no text within it can close: with no `<`, HTML sees no tag or comment. */
function block(name: string, data: unknown): string {
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  return `<script type="application/json" id="${name}">${json}</script>\n`;
}

/** A replay as part of a page, which parses it only when it is opened. */
export function replayBlock(index: number, replay: Replay): string {
  return block(`match-${index}`, replay);
}

/** The page with its data. `replays` follow the order of the boot's `matches`. */
export function pageWith(boot: Boot, replays: readonly string[] = []): string {
  built ??= readFileSync(builtFile("spectator.html"), "utf8");
  const shell = built.replace(LIBRARY, (script, name) => (name === libraryFor(boot) ? script : ""));
  const end = shell.lastIndexOf("</body>");
  const data = block("boot", { format: PAGE_FORMAT, ...boot }) + replays.join("");
  return shell.slice(0, end) + data + shell.slice(end);
}
