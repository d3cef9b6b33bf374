import { seatColour } from "../boards/common/board.ts";
import { drawingOf } from "../boards/drawings.ts";
import type { Replay } from "../data.ts";

/** How the seats of a match are named and coloured. */
export interface Cast {
  names: string[];
  colours: string[];
}

export function castOf({ agents, game, drawn }: Replay): Cast {
  const labels = agents.map(({ label }) => label);
  const isShared = (name: string) => labels.indexOf(name) !== labels.lastIndexOf(name);
  // A game's own picture knows seats by their numbers alone.
  const numbered = (name: string, seat: number) =>
    isShared(name) || (drawn && name !== `Seat ${seat}`);
  return {
    names: labels.map((name, seat) => (numbered(name, seat) ? `${name} [${seat}]` : name)),
    colours: agents.map((_, seat) => seatColour(seat, drawingOf(game)?.colours)),
  };
}

export function Dot({ cast, seat }: { cast: Cast; seat: number }) {
  return <span class="dot" style={{ background: cast.colours[seat] }} />;
}

/** Isolated, so that a name in a right-to-left script cannot reorder the text around it. */
export function Name({ cast, seat }: { cast: Cast; seat: number }) {
  return (
    <span class="name">
      <Dot cast={cast} seat={seat} />
      <bdi>{cast.names[seat]}</bdi>
    </span>
  );
}
