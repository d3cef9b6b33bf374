import { figure } from "../../format.ts";

/** Four colours, as on many tables, so that no suit is mistaken at a small size. */
const SUITS: Record<string, [path: string, colour: string]> = {
  s: ["M0-18C6-9 17-4 17 5c0 9-11 11-15 4l4 9H-6l4-9c-4 7-15 5-15-4 0-9 11-14 17-23z", "#1d2430"],
  h: ["M0 18C-6 9-17 2-17-7c0-11 14-13 17-3 3-10 17-8 17 3C17 2 6 9 0 18z", "#d42a22"],
  d: ["M0-19Q6-8 15 0 6 8 0 19-6 8-15 0-6-8 0-19z", "#1f63c9"],
  c: ["M-4-2A8.5 8.5 0 1 1 4-2 8.5 8.5 0 1 1 2 8l4 10H-6l4-10A8.5 8.5 0 1 1-4-2z", "#177a45"],
};

const WIDTH = 74;

/** Null lies face down, and undefined is a card yet to come. */
type Card = string | null | undefined;

function Face({ card }: { card: Card }) {
  const outline = { x: -WIDTH / 2, y: -51, width: WIDTH, height: 102, rx: 9 };
  if (card === undefined) return <rect {...outline} fill="#0002" stroke="#fff3" stroke-width="2" />;
  const [path, colour] = SUITS[card?.[1] ?? ""] ?? [];
  return (
    <g>
      <rect {...outline} fill="#fff" stroke="#0005" stroke-width="1.5" />
      {card === null ? (
        <>
          <rect x="-31" y="-45" width="62" height="90" rx="5" fill="#a3302a" />
          <path d="M0-32 21 0 0 32-21 0zM0-15 10 0 0 15-10 0z" fill="#e3928a" fill-rule="evenodd" />
        </>
      ) : (
        <g fill={colour}>
          <text y="-22" font-size="42">
            {card[0] === "T" ? "10" : card[0]}
          </text>
          <path transform="translate(0 23)" d={path} />
        </g>
      )}
    </g>
  );
}

export function Cards({ cards }: { cards: readonly Card[] }) {
  return cards.map((card, index) => (
    <g key={index} transform={`translate(${(index - (cards.length - 1) / 2) * (WIDTH + 6)})`}>
      <Face card={card} />
    </g>
  ));
}

/** The middle of a poker table. */
export function Pot({ board, pot }: { board: readonly Card[]; pot: number }) {
  return (
    <>
      <Cards cards={board} />
      <rect x="-80" y="66" width="160" height="38" rx="19" fill="#0005" />
      <text y="85" fill="#fff" font-size="24">
        Pot {figure(pot)}
      </text>
    </>
  );
}
