import { sha256 } from "@tiltyard/engine";

/**
 * An agent that was given no name goes by its spec and settings, which may hold a command, an
 * address or the start of a system prompt.
 */
const PRIVATE_PARTS = /(?<=^(?:exec|uci)):.*|@https?:\/\/[^?]*|[?&]system=.*/gis;

/** What rivals and spectators may call an agent. A tag tells apart names that were cut alike. */
export function publicName(name: string): string {
  const stem = name.replace(PRIVATE_PARTS, "");
  return stem === name ? name : `${stem} #${sha256(name).slice(0, 6)}`;
}
