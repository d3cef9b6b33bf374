import type { MatchSummary } from "@tiltyard/store";
import { stringify } from "csv-stringify/sync";

const COLUMNS = [
  "match",
  "game",
  "round",
  "seed",
  "seat",
  "agent",
  "score",
  "rank",
  "luck",
  "moves",
  "illegal",
  "forfeit",
  "seconds",
  "calls",
  "input_tokens",
  "output_tokens",
  "cost_usd",
  "team",
  "role",
];

function rowsOf({ id, game, round, seed, seats }: MatchSummary): unknown[][] {
  return seats.map((seat, number) => [
    id,
    game,
    round?.id,
    seed,
    number,
    seat.agent,
    seat.score,
    seat.rank,
    seat.luck ?? 0,
    seat.moves,
    seat.refused ?? 0,
    seat.forfeit,
    (seat.ms ?? 0) / 1000,
    seat.calls ?? 0,
    seat.input ?? 0,
    seat.output ?? 0,
    seat.unknown_price || seat.unmetered ? undefined : (seat.usd ?? 0),
    seat.team,
    seat.role,
  ]);
}

/** A row for each seat of each match, in pieces to be written out one after another. */
export function* csvOf(matches: readonly MatchSummary[]): Generator<string> {
  yield stringify([COLUMNS]);
  for (let from = 0; from < matches.length; from += 1000) {
    yield stringify(matches.slice(from, from + 1000).flatMap(rowsOf), { escape_formulas: true });
  }
}
