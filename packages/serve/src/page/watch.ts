// The page on a listener of its own, for the commands that are not an arena.
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { LiveMatch, Lobby } from "@tiltyard/arena";
import { type AnyGame, parseLog } from "@tiltyard/engine";
import { Gateway, gameOfLog } from "@tiltyard/host";
import type { Home } from "@tiltyard/review";
import { matchPage, runHome, type StoredRun, storedRun } from "@tiltyard/review";
import { holdsResults, noLog, type Run, runLog } from "@tiltyard/store";
import type { Standings } from "@tiltyard/tournament";
import { PageServer, type PageSource } from "./page-server.ts";

/** Of a run in play, the page lists this many of the latest matches. */
const LATEST = 500;
const BROWSER_START_MS = 10_000;
/** Reading a run holds up the listener, so a browser that comes this soon gets the page first. */
const QUICK_BROWSER_MS = 200;

interface Viewing {
  /** Games that are not built in. */
  games?: readonly AnyGame[];
  /** By default, a free one. */
  port?: number;
}

interface Served {
  url: string;
  /** Sends open pages what they still lack, and stops listening. */
  close(): Promise<void>;
}

/** A run that is being played. `run` grows in place. */
interface RunInPlay {
  run: Run;
  standings(): Standings;
}

export interface Watch extends Served {
  /** Shows a match as it is played, and gives its own address. */
  add(match: LiveMatch): string;
  /** Shows a run's standings so far, and its finished matches. */
  addRun(state: RunInPlay): void;
  /** Settles once a page is open, or when a browser has had time to start. */
  viewer(): Promise<void>;
}

async function openPage({ port }: Viewing) {
  const lobby = new Lobby();
  const gateway = new Gateway(lobby, { listen: { port } });
  const page = new PageServer(lobby, gateway);
  const url = await page.open();
  function close(): Promise<void> {
    page.close();
    return gateway.close();
  }
  return { lobby, page, url, close };
}

function sourceOf({ run, standings }: RunInPlay, { games }: Viewing): PageSource {
  let known: { counts: string; home: Home } | undefined;
  return {
    home() {
      const matches = run.matches.length;
      const counts = `${matches} ${run.unfinished.length}`;
      if (known?.counts !== counts) {
        const shown = run.matches.slice(-LATEST).reverse();
        const note = matches > LATEST ? `The latest ${LATEST} matches are listed.` : undefined;
        known = { counts, home: { ...runHome(run, standings(), { shown, redact: true }), note } };
      }
      return known.home;
    },
    match(id) {
      const log = parseLog(runLog(run, id));
      const match = LiveMatch.resume(gameOfLog(log.header, games), log, () => noLog);
      // Other matches may yet be played on its seed.
      match.mayShowSeed = () => false;
      return match;
    },
  };
}

export async function startWatch(viewing: Viewing): Promise<Watch> {
  const { lobby, page, url, close } = await openPage(viewing);
  const visited = once(page, "visited");
  return {
    url,
    close,
    add(match) {
      lobby.matches.add(match);
      return `${url}#${new URLSearchParams({ match: match.id })}`;
    },
    addRun(state) {
      page.source = sourceOf(state, viewing);
    },
    async viewer() {
      await Promise.race([visited, delay(BROWSER_START_MS, undefined, { ref: false })]);
    },
  };
}

/** `read` settles once the source has been read, and rejects if it cannot be. */
type ServedReplay = Served & { read(): Promise<void> };

/** Changes whenever a run is played on or graded. */
function stampOf(path: string): string {
  const stats = readdirSync(path).map((name) => {
    const file = statSync(join(path, name), { throwIfNoEntry: false });
    return `${name} ${file?.size} ${file?.mtimeMs}`;
  });
  return stats.join("\n");
}

/** It listens first, so that a browser can start while a large run is read. */
async function serveRun(path: string, viewing: Viewing): Promise<ServedReplay> {
  const { page, url, close } = await openPage(viewing);
  let known: { stamp: string; stored: StoredRun } | undefined;
  let shown = false;
  /** A large run's habits and grades follow once the page has its standings. */
  function run(): StoredRun {
    const stamp = stampOf(path);
    if (known?.stamp !== stamp || (known.stored.brief && shown)) {
      known = { stamp, stored: storedRun(path, viewing, !shown) };
    }
    return known.stored;
  }
  page.source = {
    home() {
      const { home } = run();
      shown = true;
      return { ...home, live: undefined };
    },
    match: (id) => run().replay(id),
  };
  const sent = once(page, "sent");
  async function read(): Promise<void> {
    await Promise.race([sent, delay(QUICK_BROWSER_MS)]);
    run();
  }
  return { url, close, read };
}

export async function startReplay(source: string, viewing: Viewing): Promise<ServedReplay> {
  if (holdsResults(source)) return serveRun(source, viewing);
  const html = matchPage(source, viewing);
  const gateway = new Gateway(new Lobby(), { listen: { port: viewing.port } });
  const { url, app } = await gateway.open();
  app.get("/", (context) => context.html(html));
  return { url: `${url}/`, close: () => gateway.close(), read: async () => {} };
}
