import { drawingOf } from "../boards/drawings.ts";
import type { Replay } from "../data.ts";

/** How the seats of a match are named and coloured. */
export interface Roster {
  names: string[];
  colours: string[];
}

export function rosterOf({ agents, game, drawn }: Replay): Roster {
  const labels = agents.map(({ label }) => label);
  const isShared = (name: string) => labels.indexOf(name) !== labels.lastIndexOf(name);
  // A game's own picture knows seats by their numbers alone.
  const numbered = (name: string, seat: number) =>
    isShared(name) || (drawn && name !== `Seat ${seat}`);
  return {
    names: labels.map((name, seat) => (numbered(name, seat) ? `${name} [${seat}]` : name)),
    colours: agents.map(({ colour }, seat) => drawingOf(game)?.colours?.[seat] ?? colour),
  };
}

export function Dot({ roster, seat }: { roster: Roster; seat: number }) {
  return <span class="dot" style={{ background: roster.colours[seat] }} />;
}

/** Isolated, so that a name in a right-to-left script cannot reorder the text around it. */
export function Name({ roster, seat }: { roster: Roster; seat: number }) {
  return (
    <span class="name">
      <Dot roster={roster} seat={seat} />
      <bdi>{roster.names[seat]}</bdi>
    </span>
  );
}
