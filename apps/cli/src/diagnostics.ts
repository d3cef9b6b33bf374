import { printable } from "@tiltyard/engine";
import { type HostOptions, type Logger, openLogger } from "@tiltyard/host";

type Notify = NonNullable<HostOptions["notify"]>;

/**
 * Sends the messages that have a level through pino, and the rest straight to `write`. A pipe or a
 * file gets pino's JSON lines, and a terminal only their text.
 */
export function withDiagnostics(
  write: (text: string) => void,
  terminal = process.stderr.isTTY,
): Notify {
  const destination = {
    write: (line: string) => write(terminal ? JSON.parse(line).msg : line.trimEnd()),
  };
  let log: Promise<Logger> | undefined;
  return (message, level) => {
    if (!level) return write(message);
    // Loaded on first use, since most runs have nothing to report.
    log ??= openLogger(destination);
    log.then((logger) => logger[level](printable(message)));
  };
}
