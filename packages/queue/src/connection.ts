import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@tiltyard/engine";
import { type HostOptions, Stop } from "@tiltyard/host";
import { Redis } from "ioredis";

/** The most milliseconds between attempts to reconnect. */
const MAX_RETRY_DELAY = 1000;
/** Milliseconds for which an ending run waits for a server that is unreachable. */
const CLOSE_TIMEOUT = 3000;

/** Two connections to the queue server, since one that subscribes can do nothing else. */
export interface Connection {
  commands: Redis;
  subscriber: Redis;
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
  const valid = url?.hostname && /^rediss?:$/.test(url.protocol) && /^\/?\d*$/.test(url.pathname);
  if (valid && !url.hash && isDecodable(text)) return url;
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

/** Null if the work fails, or if the server does not answer in time. */
export function withTimeout<Value>(work: Promise<Value>): Promise<Value | null> {
  return Promise.race([work.catch(() => null), sleep(CLOSE_TIMEOUT, null, { ref: false })]);
}

/** Fails if the server cannot be reached now. A connection that drops later is retried. */
export async function connect(given: string, notify?: HostOptions["notify"]): Promise<Connection> {
  const url = checkedUrl(given);
  const commands = new Redis(url.href, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(tries * 50, MAX_RETRY_DELAY),
    keepAlive: 10_000,
  });
  const subscriber = commands.duplicate();
  let failure = "";
  for (const client of [commands, subscriber]) {
    client.on("error", (error: NodeJS.ErrnoException) => {
      failure = error.code ?? error.message;
    });
  }
  function close(): void {
    commands.disconnect();
    subscriber.disconnect();
  }
  const opened = await Promise.all([commands.connect(), subscriber.connect()]).catch(
    () => undefined,
  );
  // A database that does not exist is only reported: the client would continue in database 0.
  if (!opened || failure) {
    close();
    const cause = REFUSALS[failure.split(" ", 1).join()] ?? failure;
    throw new Stop("host", `Cannot reach the queue server at ${url.host}: ${cause}`);
  }
  let down = false;
  commands.on("reconnecting", () => {
    if (!down) notify?.("The queue server is unreachable. Waiting for it.", "warn");
    down = true;
  });
  commands.on("ready", () => {
    if (down) notify?.("The queue server is back.", "info");
    down = false;
  });
  return { commands, subscriber, close };
}
