import type { LiarsDiceView } from "@tiltyard/games";
import { plural } from "../../format.ts";
import { total } from "../../lists.ts";
import type { BoardProps, Drawing } from "../common/board.ts";
import { type Place, Table } from "./table.tsx";

/** The pips of each face, as places in a square of nine. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** Face 0 is hidden. */
function Die({ face, fill = "#fff" }: { face: number; fill?: string }) {
  return (
    <>
      <rect
        x="-21"
        y="-21"
        width="42"
        height="42"
        rx="9"
        fill={face ? fill : "#2b3446"}
        stroke="#0007"
      />
      {face === 0 && (
        <text fill="#8a96ad" font-size="24">
          ?
        </text>
      )}
      {[...(PIPS[face] ?? "")].map(Number).map((pip) => (
        <circle
          key={pip}
          cx={((pip % 3) - 1) * 11}
          cy={(Math.floor(pip / 3) - 1) * 11}
          r="4.2"
          fill="#1d2430"
        />
      ))}
    </>
  );
}

function Hand({ faces, counts }: { faces: string; counts(face: number): boolean }) {
  const scale = Math.min(1.4, 4.7 / faces.length);
  return [...faces].map(Number).map((face, index) => (
    <g
      key={index}
      transform={`translate(0 16) scale(${scale}) translate(${(index - (faces.length - 1) / 2) * 46})`}
    >
      <Die face={face} fill={counts(face) ? "#ffd23e" : undefined} />
    </g>
  ));
}

/** A call of "liar" rolls again at once, so the frame after it shows the dice that were lifted. */
function showdown({ bids, last }: LiarsDiceView) {
  return bids.length === 0 ? last : null;
}

function Board({ view, seen, seat, names, colours, turn }: BoardProps<LiarsDiceView>) {
  const lifted = turn ? null : showdown(view);
  const bid = lifted?.bid ?? view.bids.at(-1);
  const counts = (face: number) =>
    face === bid?.[2] || (view.wild && face === 6 && bid !== undefined);
  const places = view.counts.map((dice, index): Place => {
    const own = (lifted ? [lifted.bid] : view.bids).findLast(([bidder]) => bidder === index);
    const faces = lifted ? lifted.hands[index] : seen[index]?.hand;
    return {
      holding: <Hand faces={faces ?? "0".repeat(dice)} counts={counts} />,
      status: lifted?.loser === index ? "loses a die" : dice ? plural(dice, "die", "dice") : "out",
      lastAction: lifted?.caller === index ? "Liar!" : own && `${own[1]} × ${own[2]}s`,
      lit: lifted ? lifted.loser === index : view.turn === index,
      out: dice === 0 && lifted?.loser !== index,
    };
  });
  const inPlay = total(view.counts);
  const heading = view.wild ? "Sixes are wild" : "No wild face";
  return (
    <Table
      places={places}
      names={names}
      colours={colours}
      seat={seat}
      felt="#2a5a8c"
      heading={heading}
    >
      <g fill="#fff" class="appear">
        <text class={bid && "end"} x={bid && 8} font-size={bid ? 76 : 36}>
          {bid ? `${bid[1]} ×` : "No bid yet"}
        </text>
        {bid && (
          <g transform="translate(68) scale(1.9)">
            <Die face={bid[2]} />
          </g>
        )}
        <text y="78" font-size="26">
          {lifted ? `${lifted.found} on the table` : `${plural(inPlay, "die", "dice")} in play`}
        </text>
      </g>
    </Table>
  );
}

export const liarsDice: Drawing<LiarsDiceView> = {
  title: "Liar’s Dice",
  Board,
  showsEnding: (view) => Boolean(showdown(view)),
  caption(view, names) {
    const lifted = showdown(view);
    if (lifted) {
      const { caller, loser, found, bid } = lifted;
      return `${names[caller]} calls liar on ${bid[1]} × ${bid[2]}s, and finds ${found}. ${names[loser]} loses a die.`;
    }
    const bid = view.bids.at(-1);
    return bid && `${names[bid[0]]} bids ${bid[1]} × ${bid[2]}s.`;
  },
  broad: true,
  pace: 1400,
};
