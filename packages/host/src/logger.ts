import type { DestinationStream, Level, Logger } from "pino";

export type { Logger };

/** The logger of every command, which writes JSON lines. pino is loaded only when one is needed. */
export async function openLogger(
  destination: DestinationStream = process.stderr,
  level: Level = "info",
): Promise<Logger> {
  const { default: pino } = await import("pino");
  return pino({ base: undefined, level }, destination);
}
