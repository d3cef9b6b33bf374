import type { Listener, ListenOptions } from "./listener.ts";

/** Serves over HTTP. Hono is loaded here, so that a match in memory starts without it. */
export async function listen(options: ListenOptions): Promise<Listener> {
  return (await import("./listener.ts")).listen(options);
}
