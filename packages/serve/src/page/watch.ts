// The page on a listener of its own, for the commands that are not an arena.
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { LiveMatch, Lobby } from "@tiltyard/arena";
import { type AnyGame, parseLog } from "@tiltyard/engine";
import { Gateway, gameOfLog } from "@tiltyard/host";
import type { Home } from "@tiltyard/review";
import { matchPage, publicHome, runHome, type StoredRun, storedRun } from "@tiltyard/review";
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
  let known: { matches: number; home: Home } | undefined;
  return {
    home() {
      const matches = run.matches.length;
      if (known?.matches !== matches) {
        const home = runHome(run, standings(), run.matches.slice(-LATEST).reverse());
        const note = matches > LATEST ? `The latest ${LATEST} matches are listed.` : undefined;
        known = { matches, home: { ...publicHome(home, run), note } };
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

/** It listens first, so that a browser can start while a large run is read. */
async function serveRun(path: string, viewing: Viewing): Promise<ServedReplay> {
  const { page, url, close } = await openPage(viewing);
  let stored: StoredRun | undefined;
  function run(): StoredRun {
    stored ??= storedRun(path, viewing);
    return stored;
  }
  page.source = {
    home: () => ({ ...run().home, live: undefined }),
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
