import { type Round, rotations } from "../round.ts";
import { schedule } from "./formats.ts";
import type { Entries, FixedFormat } from "./schedule.ts";

type Pass = (Round & { matches: number })[];

/** The first `count` rounds of every pairing. Where results decide the pairings, as if the seeding held. */
export function passOf(format: FixedFormat, entries: Entries, count = 1): Pass {
  const source = schedule(format, { ...entries, rounds: count, deciding: 1, endless: undefined });
  const rounds = [];
  for (let round = source.next(); round; round = source.next()) {
    rounds.push({ ...round, matches: rotations(round.agents).length });
    source.report({ round, matches: [] });
  }
  return rounds;
}
