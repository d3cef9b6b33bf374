import type { StoppedLine } from "@tiltyard/engine";
export const EXIT = { done: 0, failed: 1, badInput: 2, stoppedShort: 3, fault: 4 } as const;

/** The exit code for why a match or a run was left unfinished. */
export function exitFor(cause: StoppedLine["cause"]): number {
  return cause === "provider" || cause === "host" ? EXIT.fault : EXIT.stoppedShort;
}

/** Fires on the first Ctrl-C, so that the command can close its logs. A second one kills. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => controller.abort());
  return controller.signal;
}
