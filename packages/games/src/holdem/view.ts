import { at, type Random } from "@tiltyard/engine";
import { fillUnseen } from "../common/poker.ts";
import { cardCode, cardName, DECK } from "./cards.ts";
import { type Hand, holeCards, SPARE_BOUND, type State } from "./rules.ts";
import { boardSize, type Table } from "./table.ts";

export interface HandView extends Table {
  /** Each seat's two cards, or null where they lie face down. */
  cards: (string[] | null)[];
  board: string[];
}

export interface View extends Omit<State, "hand"> {
  seat: number | null;
  hand: HandView | null;
}

function show({ deal, table }: Hand, reader: number | null): HandView {
  return {
    cards: table.stacks.map((_, seat) =>
      seat === reader ? holeCards(deal, seat).map(cardName) : null,
    ),
    board: deal.cards.slice(0, boardSize(table)).map(cardName),
    // Each field is named, since a spread after other fields is slow, and each prompt takes views.
    number: table.number,
    button: table.button,
    bigBlind: table.bigBlind,
    toAct: table.toAct,
    stacks: table.stacks,
    stakes: table.stakes,
    bets: table.bets,
    folded: table.folded,
    betting: table.betting,
    bet: table.bet,
    increment: table.increment,
    answered: table.answered,
  };
}

export function view({ options, totals, forfeited, hand, last }: State, seat: number | null): View {
  return { seat, options, totals, forfeited, hand: hand && show(hand, seat), last };
}

/** The cards of the seat to act, from its own view. */
export function ownCards({ cards, toAct }: HandView): [number, number] {
  const own = (cards[toAct] ?? []).map(cardCode);
  return [at(own, 0), at(own, 1)];
}

function complete({ cards, board, ...table }: HandView, random: Random): Hand {
  const places = [0, 1, 2, 3, 4].map((index) => board[index]);
  for (const hole of cards) places.push(hole?.[0], hole?.[1]);
  const known = places.map((name) => (name === undefined ? null : cardCode(name)));
  const dealt = fillUnseen(random, DECK, known);
  return { deal: { cards: dealt, spare: random.int(SPARE_BOUND) }, table };
}

export function imagine({ options, totals, forfeited, hand, last }: View, random: Random): State {
  return { options, totals, forfeited, hand: hand && complete(hand, random), last };
}
