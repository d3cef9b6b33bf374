// The page on a listener of its own, for the commands that are not an arena.
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { LiveMatch } from "@tiltyard/arena";
import { type AnyGame, parseLog } from "@tiltyard/engine";
import { Budget, Gateway, gameOfLog, Hosting } from "@tiltyard/host";
import type { Home } from "@tiltyard/review";
import { matchPage, publicHome, runHome, type StoredRun, storedRun } from "@tiltyard/review";
import { isRun, noLog, type Run, runLog } from "@tiltyard/store";
import type { Standings } from "@tiltyard/tournament";
import { type Exhibit, Gallery } from "./gallery.ts";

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

function newHosting({ port }: Viewing): Hosting {
  return new Hosting({ budget: new Budget(0), listen: { port } });
}

async function openGallery(viewing: Viewing) {
  const hosting = newHosting(viewing);
  const gallery = new Gallery(hosting);
  const url = await gallery.open();
  function close(): Promise<void> {
    gallery.close();
    return hosting.close();
  }
  return { hosting, gallery, url, close };
}

function exhibitOf({ run, standings }: RunInPlay, { games }: Viewing): Exhibit {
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
  const { hosting, gallery, url, close } = await openGallery(viewing);
  const visited = once(gallery, "visited");
  return {
    url,
    close,
    add(match) {
      hosting.lobby.matches.add(match);
      return `${url}#${new URLSearchParams({ match: match.id })}`;
    },
    addRun(state) {
      gallery.exhibit = exhibitOf(state, viewing);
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
  const { gallery, url, close } = await openGallery(viewing);
  let stored: StoredRun | undefined;
  function run(): StoredRun {
    stored ??= storedRun(path, viewing);
    return stored;
  }
  gallery.exhibit = {
    home: () => ({ ...run().home, live: undefined }),
    match: (id) => run().replay(id),
  };
  const sent = once(gallery, "sent");
  async function read(): Promise<void> {
    await Promise.race([sent, delay(QUICK_BROWSER_MS)]);
    run();
  }
  return { url, close, read };
}

export async function startReplay(source: string, viewing: Viewing): Promise<ServedReplay> {
  if (isRun(source)) return serveRun(source, viewing);
  const html = matchPage(source, viewing);
  const hosting = newHosting(viewing);
  const { url, app } = await hosting.service(Gateway).open();
  app.get("/", (context) => context.html(html));
  return { url: `${url}/`, close: () => hosting.close(), read: async () => {} };
}
