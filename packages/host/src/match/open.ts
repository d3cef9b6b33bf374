import { LiveMatch } from "@tiltyard/arena";
import { type AnyGame, type Log, messageOf, type Terms } from "@tiltyard/engine";
import { LogFile, type LogSink, noLog } from "@tiltyard/store";

interface Resumption {
  log: Log;
  /** Seconds for each turn from now on. By default, the last clock that the log records. */
  clock?: number;
  /** The cap from now on, for a match that has a budget of its own. */
  budget?: number;
  /** The log was started elsewhere, for this process to play: with no new clock, nothing resumes. */
  unplayed?: boolean;
}

/** The clock or the budget that a log was last played under. */
export function lastSetting({ header, lines }: Log, name: "clock" | "budget"): number | undefined {
  const resumptions = lines.filter((line) => line.type === "resumed");
  return resumptions.findLast((line) => line[name] !== undefined)?.[name] ?? header[name];
}

/**
 * Starts a match from its terms, or resumes it from its log and records that. Every match that is
 * played live is opened here. `out` is the log's file, another sink, or null to keep no log.
 */
export function openMatch(
  game: AnyGame,
  from: { terms: Terms } | Resumption,
  out: string | LogSink | null,
): LiveMatch {
  const sink = (open: (path: string) => LogSink) => () =>
    typeof out === "string" ? open(out) : (out ?? noLog);
  if ("terms" in from) return LiveMatch.start(game, from.terms, sink(LogFile.create));

  const { log, budget, unplayed } = from;
  const clock = from.clock ?? lastSetting(log, "clock");
  const match = LiveMatch.resume(
    game,
    { ...log, header: { ...log.header, clock } },
    sink((path) => LogFile.reopen(path, log)),
  );
  if (match.over || (unplayed && clock === log.header.clock)) return match;
  match
    .note({ type: "resumed", budget, clock })
    .catch((error) => match.stop("host", messageOf(error)));
  return match;
}
