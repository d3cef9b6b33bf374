import type { BargainView } from "@tiltyard/games";
import { plural, shortened } from "../format.ts";
import { range } from "../lists.ts";
import type { BoardProps, Drawing } from "./common/board.ts";

const ITEMS = ["book", "hat", "ball"];
const NAME_LENGTH = 22;

function Item({ kind }: { kind: number }) {
  return (
    <g stroke="#1d2430" stroke-width="3" stroke-linejoin="round">
      {kind === 0 && (
        <>
          <path d="M-22-26q0-6 6-6h39v62h-39q-6 0-6-6z" fill="#2ba46c" />
          <path d="M23 18h-39a6 6 0 0 0 0 12h39z" fill="#fdfaf2" />
          <path d="M-9-19h22v13H-9z" fill="#fdfaf2" stroke-width="2" />
        </>
      )}
      {kind === 1 && (
        <>
          <ellipse cy="18" rx="32" ry="11" fill="#7c4bb8" />
          <path d="M-20-24q20-9 40 0l-3 40q-17 7-34 0z" fill="#9a62d6" />
          <path d="M-18 4q18 7 36 0l-1 12q-17 7-34 0z" fill="#ffd23e" stroke-width="2" />
        </>
      )}
      {kind === 2 && (
        <>
          <circle r="28" fill="#f28c28" />
          <path
            d="M0-28v56M-28 0h56M-19-20q15 20 0 40M19-20q-15 20 0 40"
            fill="none"
            stroke-width="2"
          />
        </>
      )}
    </g>
  );
}

/** Who has what under the deal or the latest offer. Null while there is neither. */
function sharesOf({ pool, offers, end }: BargainView) {
  if (end) return end.how === "no deal" ? null : end.shares;
  const kept = offers.at(-1);
  if (!kept) return null;
  const rest = pool.map((all, kind) => all - (kept[kind] ?? 0));
  return offers.length % 2 ? [kept, rest] : [rest, kept];
}

function positionOf(view: BargainView, kind: number, index: number): number {
  const all = view.pool[kind] ?? 0;
  const gap = Math.min(70, 280 / all);
  const first = sharesOf(view)?.[0]?.[kind];
  if (first === undefined) return (index - (all - 1) / 2) * gap;
  return index < first ? -60 - (first - 1 - index) * gap : 60 + (index - first) * gap;
}

function Board({ view, before, seen, names, colours }: BoardProps<BargainView>) {
  const { pool, offers, turns, end } = view;
  const shares = sharesOf(view);
  const offer = offers.length > 0 ? `Offer ${offers.length} of at most ${turns}` : "No offer yet";
  return (
    <svg viewBox="-450 0 900 640" aria-hidden="true" fill="var(--ink)">
      {[0, 1].map((seat) => {
        const side = seat ? 1 : -1;
        const values = view.values[seat] ?? seen[seat]?.values[seat];
        const worth = values?.reduce(
          (sum, value, kind) => sum + value * (shares?.[seat]?.[kind] ?? 0),
          0,
        );
        return (
          <g key={seat}>
            <rect x={seat ? 6 : -446} y="60" width="440" height="576" rx="22" fill="var(--card)" />
            <rect
              x={seat ? 6 : -446}
              y="60"
              width="440"
              height="576"
              rx="22"
              fill={colours[seat]}
              fill-opacity="0.1"
              stroke={colours[seat]}
              stroke-width={!end && offers.length % 2 === seat ? 5 : 1}
            />
            <text x={side * 226} y="104" font-size="30">
              {shortened(names, NAME_LENGTH)[seat]}
            </text>
            {pool.map((_, kind) => (
              <g key={kind} transform={`translate(${side * 392} ${210 + kind * 125})`}>
                <circle r="28" fill="var(--card)" stroke={colours[seat]} stroke-width="2" />
                <text font-size="28">{values?.[kind] ?? "?"}</text>
                <text y="44" font-size="18" fill="var(--faint)">
                  each
                </text>
              </g>
            ))}
            <text x={side * 226} y="580" font-size="28">
              {worth === undefined
                ? "Its values are secret"
                : (shares || end) && `Worth ${worth} to it`}
            </text>
          </g>
        );
      })}
      <text y="28" font-size="28">
        {end ? { deal: "Deal", "no deal": "No deal", forfeit: "Forfeit" }[end.how] : offer}
      </text>
      {pool.flatMap((all, kind) =>
        range(all).map((index) => {
          const x = positionOf(view, kind, index);
          const from = `${positionOf(before ?? view, kind, index) - x}px`;
          return (
            <g key={`${kind} ${index}`} transform={`translate(${x} ${210 + kind * 125})`}>
              <g class="slide" style={{ "--from": from }}>
                <Item kind={kind} />
              </g>
            </g>
          );
        }),
      )}
    </svg>
  );
}

export const bargain: Drawing<BargainView> = {
  title: "Bargain",
  Board,
  caption({ offers, end }, names) {
    const kept = offers.at(-1);
    if (end || !kept) return;
    const items = ITEMS.map((item, kind) => plural(kept[kind] ?? 0, item));
    return `${names[(offers.length - 1) % 2]} offers to keep ${items.join(", ")}.`;
  },
  broad: true,
  pace: 1800,
};
