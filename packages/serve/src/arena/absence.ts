import { LIMITS, type LiveMatch } from "@tiltyard/arena";
import { isRemote } from "@tiltyard/engine";

/**
 * A match against a person has no clock, so a caller that has quit would leave it live for ever.
 * It is stopped, and counts against nobody. The person may take as long as they like.
 */
export function stopIfAbandoned(match: LiveMatch): void {
  const { referee } = match;
  const seat = referee.header.agents.findIndex(isRemote);
  const stop = () =>
    match.stop("host", `The assistant made no move for ${LIMITS.absence / 60} minutes.`);
  let timer: NodeJS.Timeout | undefined;
  const follow = () => {
    clearTimeout(timer);
    if (match.over || !referee.toMove.includes(seat)) return;
    timer = setTimeout(stop, LIMITS.absence * 1000).unref();
  };
  match.listen(follow);
  follow();
}
