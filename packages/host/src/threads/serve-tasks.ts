import { Console } from "node:console";
import { type AnyGame, messageOf } from "@tiltyard/engine";
import { loadGame } from "../specs/games.ts";
import type { Tasks } from "./thread-pool.ts";

/** The thread's side of a `ThreadPool`: a `NAME.worker.ts` script calls it with its tasks. */
export async function serveTasks(tasks: Tasks): Promise<void> {
  // Stdout may carry a protocol or JSON, and a plug-in game may print.
  globalThis.console = new Console(process.stderr);
  const games = new Map<string, Promise<AnyGame>>();
  const methods = Object.entries(tasks).map(([name, task]) => {
    async function method(input: never, source?: string): Promise<unknown> {
      try {
        if (source !== undefined && !games.has(source)) games.set(source, loadGame(source));
        return task(input, (await games.get(source ?? "")) as AnyGame);
      } catch (error) {
        // A game may throw anything, and only an error's message crosses threads reliably.
        throw new Error(messageOf(error));
      }
    }
    return [name, method];
  });
  (await import("workerpool")).default.worker(Object.fromEntries(methods));
}
