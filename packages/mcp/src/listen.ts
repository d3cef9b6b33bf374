import type { Listener, ListenOptions } from "./http/listener.ts";

/** Serves over HTTP. Hono is loaded here, so that a match in memory starts without it. */
export async function listen(options: ListenOptions): Promise<Listener> {
  return (await import("./http/listener.ts")).listen(options);
}
