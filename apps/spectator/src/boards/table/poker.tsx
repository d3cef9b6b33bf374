// The last move of a hand deals the next at once. That frame shows how the old hand ended, until a
// person who has to act in the new one goes on to it.
import type { HoldemView, LeducView } from "@tiltyard/games";
import { figure, signed } from "../../format.ts";
import { range, total } from "../../lists.ts";
import type { BoardProps, Drawing } from "../common/board.ts";
import { Cards, Pot } from "./cards.tsx";
import { type Place, Table } from "./table.tsx";

const FELT = "#1f7350";

function describeWin(number: number, payoffs: number[], names: string[], held: (string | null)[]) {
  const wins = payoffs.flatMap((payoff, seat) => {
    if (payoff <= 0) return [];
    const made = held[seat];
    const tied = payoffs.some((theirs, other) => theirs < 0 && held[other] === made);
    const how = made ? ` with ${made}${tied ? ", on higher cards" : ""}` : "";
    return [`${names[seat]} wins ${figure(payoff)}${how}`];
  });
  return `Hand ${number}: ${wins.join(", ") || "the pot is split"}.`;
}

/** Each action of a street of hold'em, as its seat and its move. */
function actions(street = ""): [number, string][] {
  return [...street.matchAll(/(\d+) ([^,]+)/g)].map(([, seat, move = ""]) => [Number(seat), move]);
}

function holdemEnding({ hand, last }: HoldemView) {
  return last && !hand?.betting.join("") ? last : null;
}

/** Why a seat was dealt no cards, if it was not. */
function absence({ hand, forfeited }: HoldemView, seat: number): string | undefined {
  if (forfeited.includes(seat)) return "forfeited";
  return hand?.stacks[seat] === 0 && hand.stakes[seat] === 0 ? "broke" : undefined;
}

function HoldemBoard({
  view,
  before,
  seen,
  seenBefore,
  seat,
  names,
  colours,
  turn,
}: BoardProps<HoldemView>) {
  const { hand, totals, options } = view;
  const ended = turn ? null : holdemEnding(view);
  const places = totals.map((won, index): Place => {
    if (ended || !hand) {
      const payoff = ended?.payoffs[index] ?? 0;
      const shown = ended?.cards[index];
      const out = !shown && payoff <= 0;
      const absent = absence({ ...view, hand: before?.hand ?? null }, index);
      const held = out ? [] : (shown ?? seenBefore[index]?.hand?.cards[index] ?? [null, null]);
      return {
        holding: <Cards cards={held} />,
        status: `${signed(payoff)} (${signed(won)})`,
        lastAction: out ? (absent ?? "folded") : (ended?.made[index] ?? undefined),
        out,
        lit: payoff > 0,
      };
    }
    const stack = hand.stacks[index] ?? 0;
    const folded = hand.folded[index];
    const lastAction = actions(hand.betting.at(-1)).findLast(([actor]) => actor === index)?.[1];
    const absent = absence(view, index);
    const held = seen[index]?.hand?.cards[index] ?? (folded ? [] : [null, null]);
    return {
      holding: <Cards cards={absent ? [] : held} />,
      status: `${stack === 0 && !folded ? "all in" : figure(stack)} (${signed(won)})`,
      lastAction: folded ? (absent ?? "folded") : lastAction,
      bet: hand.bets[index],
      lit: hand.toAct === index,
      out: folded,
      dealer: hand.button === index,
    };
  });
  const shown = ended ?? hand;
  const heading = `Hand ${shown?.number ?? 1} of ${options.hands}`;
  return (
    <Table
      places={places}
      names={names}
      colours={colours}
      seat={seat}
      felt={FELT}
      heading={heading}
    >
      <Pot
        board={range(5).map((index) => shown?.board[index])}
        pot={ended?.pot ?? total(hand?.stakes ?? [])}
      />
    </Table>
  );
}

export const holdem: Drawing<HoldemView> = {
  title: "Hold’em",
  Board: HoldemBoard,
  showsEnding: (view) => holdemEnding(view) !== null,
  caption(view, names) {
    const ended = holdemEnding(view);
    if (ended) return describeWin(ended.number, ended.payoffs, names, ended.made);
    const [seat, move] = view.hand?.betting.flatMap((street) => actions(street)).at(-1) ?? [];
    return seat === undefined ? undefined : `${names[seat]} plays ${move}.`;
  },
  broad: true,
  pace: 1300,
};

function leducEnding({ hand, last }: LeducView) {
  return last && !hand?.betting.flat().length ? last : null;
}

function LeducBoard({ view, seen, seenBefore, seat, names, colours, turn }: BoardProps<LeducView>) {
  const ended = turn ? null : leducEnding(view);
  const hand = ended ?? view.hand;
  const places = view.totals.map((won, index): Place => {
    const card = ended?.cards[index] ?? (ended ? seenBefore : seen)[index]?.hand?.cards[index];
    const own = (_move: string, order: number) => (order + (hand?.first ?? 0)) % 2 === index;
    return {
      holding: <Cards cards={[card ?? null]} />,
      status: ended
        ? `${signed(ended.payoffs[index] ?? 0)} (${signed(won)})`
        : `${signed(won)} in all`,
      lastAction: hand?.betting.at(-1)?.findLast(own),
      bet: hand?.stakes[index],
      lit: ended ? (ended.payoffs[index] ?? 0) > 0 : view.hand?.toAct === index,
    };
  });
  const heading = `Hand ${hand?.number ?? 1} of ${view.hands}`;
  return (
    <Table
      places={places}
      names={names}
      colours={colours}
      seat={seat}
      felt={FELT}
      heading={heading}
    >
      <Pot board={[hand?.board ?? undefined]} pot={total(hand?.stakes ?? [])} />
    </Table>
  );
}

export const leduc: Drawing<LeducView> = {
  title: "Leduc poker",
  Board: LeducBoard,
  showsEnding: (view) => leducEnding(view) !== null,
  caption(view, names) {
    const ended = leducEnding(view);
    if (ended) return describeWin(ended.number, ended.payoffs, names, []);
    const round = view.hand?.betting.findLast((moves) => moves.length > 0);
    if (!view.hand || !round) return;
    return `${names[(view.hand.first + round.length - 1) % 2]} plays ${round.at(-1)}.`;
  },
  broad: true,
  pace: 1300,
};
