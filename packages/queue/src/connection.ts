import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@tiltyard/engine";
import { Stop } from "@tiltyard/host";
import { Redis } from "ioredis";

/** The most milliseconds between tries to connect again. */
const LONGEST_RETRY = 1000;
/** Milliseconds for which an ending run waits for a server that is away. */
const PATIENCE = 3000;

/** Two connections to the queue server, since one that listens for news can do nothing else. */
export interface Connection {
  commands: Redis;
  news: Redis;
  close(): void;
}

const URL_FORM = "--queue takes a URL such as redis://:PASSWORD@HOST:6379, or rediss:// for TLS.";
const PASSWORD_FORM = "In a password, write % as %25, / as %2F, # as %23 and ? as %3F.";

/** Plain words for a server's refusals, by the word that they start with. */
const REFUSALS: Record<string, string> = {
  NOAUTH: "it wants a password. Give it as redis://:PASSWORD@HOST:PORT.",
  WRONGPASS: `it refuses the password. ${PASSWORD_FORM}`,
};

/** The URL is never quoted back, since it may hold a password. */
function checkedUrl(given: string): URL {
  const text = given.trim().replace(/^valkey/i, "redis");
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // The path is the number of a database.
  const sound = url?.hostname && /^rediss?:$/.test(url.protocol) && /^\/?\d*$/.test(url.pathname);
  if (sound && !url.hash && isDecodable(text)) return url;
  throw new InputError(text.includes("@") ? `${URL_FORM} ${PASSWORD_FORM}` : URL_FORM);
}

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

/** Null if the work fails, or if the server is away for too long to wait for it. */
export function patiently<Value>(work: Promise<Value>): Promise<Value | null> {
  return Promise.race([work.catch(() => null), sleep(PATIENCE, null, { ref: false })]);
}

/** Fails if the server is not there now. A server that goes away later is waited for. */
export async function connect(given: string, notify?: (text: string) => void): Promise<Connection> {
  const url = checkedUrl(given);
  const commands = new Redis(url.href, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(tries * 50, LONGEST_RETRY),
    keepAlive: 10_000,
  });
  const news = commands.duplicate();
  let fault = "";
  for (const client of [commands, news]) {
    client.on("error", (error: NodeJS.ErrnoException) => {
      fault = error.code ?? error.message;
    });
  }
  function close(): void {
    commands.disconnect();
    news.disconnect();
  }
  const opened = await Promise.all([commands.connect(), news.connect()]).catch(() => undefined);
  // A database that does not exist is only reported: the client would go on in database 0.
  if (!opened || fault) {
    close();
    const cause = REFUSALS[fault.split(" ", 1).join()] ?? fault;
    throw new Stop("host", `Cannot reach the queue server at ${url.host}: ${cause}`);
  }
  let away = false;
  commands.on("reconnecting", () => {
    if (!away) notify?.("The queue server is gone. Waiting for it.");
    away = true;
  });
  commands.on("ready", () => {
    if (away) notify?.("The queue server is back.");
    away = false;
  });
  return { commands, news, close };
}
