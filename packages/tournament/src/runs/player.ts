import type { PlayedMatch, ScheduledMatch } from "../round.ts";
import type { Outcome, Player } from "../runner.ts";
import type { Allowance } from "./allowance.ts";
import type { Lineup } from "./lineup.ts";
import { INTERRUPTED, stoppedBy, type Venue } from "./venue.ts";

interface Parts {
  lineup: Lineup;
  venue: Venue;
  allowance: Allowance;
  stored(match: ScheduledMatch): PlayedMatch | undefined;
  signal: AbortSignal;
  interrupt(): void;
}

/** Plays the runner's matches at a venue, as fast as its room and the budget allow. */
export function playerAt({ lineup, venue, allowance, stored, signal, interrupt }: Parts): Player {
  const inPlay = { bots: 0, models: 0, programs: 0, people: 0, outside: 0 };
  return {
    stored,
    interrupt,
    admit(matches) {
      if (signal.aborted) return INTERRUPTED;
      const lane = matches[0] ? lineup.lane(matches[0]) : "bots";
      return inPlay[lane] < venue.room(lane) ? allowance.admit(matches) : "later";
    },
    play(match, mayShowSeed) {
      const lane = lineup.lane(match);
      inPlay[lane]++;
      function end(outcome: Outcome): Outcome {
        inPlay[lane]--;
        allowance.release(match.id, "seats" in outcome ? outcome : undefined);
        return outcome;
      }
      return venue
        .play(match, mayShowSeed)
        .then(end, (error) => end({ stopped: stoppedBy(error) }));
    },
  };
}
