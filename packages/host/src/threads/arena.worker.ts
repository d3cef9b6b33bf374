import { Console } from "node:console";
import { parentPort } from "node:worker_threads";
import { messageOf } from "@tiltyard/engine";
import { loadGame } from "../specs/games.ts";
import { perform, type TaskMessage, type TaskReply } from "./tasks.ts";

// Stdout may carry the protocol, and a plug-in game may print.
globalThis.console = new Console(process.stderr);

const games = new Map<string, ReturnType<typeof loadGame>>();

async function answer({ name, input, source }: TaskMessage): Promise<TaskReply> {
  try {
    if (source === undefined) return { value: perform(name, input) };
    if (!games.has(source)) games.set(source, loadGame(source));
    return { value: perform(name, input, await games.get(source)) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

parentPort?.on("message", async (task: TaskMessage) => parentPort?.postMessage(await answer(task)));
