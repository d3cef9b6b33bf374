// The functions that play one match.
import * as host from "@tiltyard/host";
import * as review from "@tiltyard/review";
import { knownOptions } from "./option-names.ts";

/** Plays one match and writes its log. Bad input throws before anything is spent. */
export async function playMatch(options: host.MatchOptions): Promise<host.MatchReport> {
  return host.playMatch(knownOptions("match", options));
}

/** Resumes an unfinished match from its log. */
export async function resumeMatch(
  path: string,
  options: host.ResumeOptions = {},
): Promise<host.MatchReport> {
  return host.resumeMatch(path, knownOptions("resumeMatch", options));
}

/** Plays a new match from the position after `at` moves of a log. */
export async function forkMatch(
  source: string,
  options: review.ForkOptions,
): Promise<host.MatchReport> {
  return review.forkMatch(source, knownOptions("fork", options));
}
