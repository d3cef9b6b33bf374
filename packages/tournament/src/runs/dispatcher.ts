import { type Executor, INTERRUPTED, type Outcome, stoppedBy } from "../executors/executor.ts";
import type { Lineup } from "../executors/lineup.ts";
import type { PlayedMatch, ScheduledMatch } from "../round.ts";
import type { RoundAdmission } from "./admission.ts";
import type { Dispatcher } from "./runner.ts";

interface Parts {
  lineup: Lineup;
  executor: Executor;
  admission: RoundAdmission;
  stored(match: ScheduledMatch): PlayedMatch | undefined;
  signal: AbortSignal;
  interrupt(): void;
}

/** Sends the runner's matches to an executor, as fast as its capacity and the budget allow. */
export function dispatcherFor({
  lineup,
  executor,
  admission,
  stored,
  signal,
  interrupt,
}: Parts): Dispatcher {
  const inPlay = { bots: 0, models: 0, programs: 0, people: 0, outside: 0 };
  return {
    stored,
    interrupt,
    admit(matches) {
      if (signal.aborted) return INTERRUPTED;
      const kind = matches[0] ? lineup.kind(matches[0]) : "bots";
      return inPlay[kind] < executor.capacity(kind) ? admission.admit(matches) : "later";
    },
    play(match, mayShowSeed) {
      const kind = lineup.kind(match);
      inPlay[kind]++;
      function end(outcome: Outcome): Outcome {
        inPlay[kind]--;
        admission.release(match.id, "seats" in outcome ? outcome : undefined);
        return outcome;
      }
      return executor
        .play(match, mayShowSeed)
        .then(end, (error) => end({ stopped: stoppedBy(error) }));
    },
  };
}
