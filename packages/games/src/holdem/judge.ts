import {
  at,
  type Grade,
  type Judge,
  type Play,
  type Random,
  type Step,
  seededChance,
} from "@tiltyard/engine";
import { estimatedGrade } from "../common/grade.ts";
import { sum } from "../common/numbers.ts";
import { legalMoves } from "./moves.ts";
import { prospects } from "./prospects.ts";
import type { Deal, State } from "./rules.ts";
import { isOverbet, moveWorths } from "./search.ts";
import { act, boardSize, contenders, NOBODY, type Table } from "./table.ts";
import { view } from "./view.ts";

const LEAD_SAMPLES = 200;

/** In big blinds. */
const BLUNDER = 5;

/**
 * Two seats leave 44 cards for the river, and more chips at stake are worth more passes through
 * them. The count must not depend on any card to come.
 */
function samplesFor({ stakes }: Table, blind: number): number {
  return 44 * Math.min(4, Math.ceil(sum(stakes) / (20 * blind)));
}

/** The same samples each time that a match is judged, and ones that say nothing of the real board. */
function samplesOf({ spare }: Deal, shown: number): Random {
  return seededChance(String(spare))(`boards from ${shown}`);
}

/** The table on which a step turned board cards up, and how many then lay face up. */
function reveal({
  before,
  moves: [made],
  after,
}: Step<State>): { table: Table; shown: number } | undefined {
  if (!before.hand) return;
  const earlier = before.hand.table;
  const later = after.hand?.table;
  if (later?.number === earlier.number) {
    return boardSize(later) > boardSize(earlier)
      ? { table: later, shown: boardSize(later) }
      : undefined;
  }
  if (!made || boardSize(earlier) === 5) return;
  const table = act(earlier, made.move, before.options.blind);
  return table.toAct === NOBODY && contenders(table).length > 1 ? { table, shown: 5 } : undefined;
}

/** At each turn of board cards: the forecast with them, less the forecast before them. */
function luck({ start, steps }: Play<State>): number[] {
  const totals = start.totals.map(() => 0);
  for (const step of steps) {
    const turned = reveal(step);
    if (!turned || !step.before.hand) continue;
    const { deal, table } = step.before.hand;
    const samples = samplesFor(turned.table, start.options.blind);
    const random = samplesOf(deal, boardSize(table));
    const earlier = prospects(turned.table, deal, boardSize(table), samples, random);
    const later = prospects(turned.table, deal, turned.shown, samples, random);
    for (const [seat, total] of totals.entries())
      totals[seat] = total + at(later, seat) - at(earlier, seat);
  }
  return totals;
}

function lead({ hand, totals }: State): number[] {
  if (!hand) return totals;
  const { deal, table } = hand;
  const shown = boardSize(table);
  const ahead = prospects(table, deal, shown, LEAD_SAMPLES, samplesOf(deal, shown));
  return totals.map((total, seat) => total + at(ahead, seat));
}

/** Judges a move by what its seat knew, against opponents whose cards fit their bets. */
function grade(state: State, seat: number, move: string): Grade {
  const seen = view(state, seat);
  const worth = moveWorths(seen, seededChance("judge")("deals"));
  const choices = legalMoves(seen).filter((choice) => !isOverbet(seen, choice));
  return estimatedGrade(move, choices, worth, BLUNDER * state.options.blind);
}

export const judge: Judge<State> = { basis: "an estimate by search", grade, lead, luck };
