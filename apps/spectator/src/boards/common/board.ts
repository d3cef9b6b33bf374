import type { ComponentChildren } from "preact";
import type { Act, Replay } from "../../data.ts";

/** A person's open turn. */
export interface Turn extends NonNullable<Replay["turn"]> {
  /** The move so far, in a form of the game's own, which its board and its controls share. */
  draft: string;
  setDraft(draft: string): void;
  play(move: string): void;
}

export interface BoardProps<View> {
  /** The chosen seat's view, or else the spectator's. */
  view: View;
  /** The same reader's view of the frame before, to move from. */
  before?: View;
  /** By seat, the views whose secrets may be drawn. */
  seen: (View | undefined)[];
  seenBefore: (View | undefined)[];
  /** The seat to draw nearest to the reader. */
  seat: number | null;
  names: string[];
  colours: string[];
  /** What led to this frame. */
  acts: Act[];
  glossary: Replay["glossary"];
  /** Present while a person is to move. */
  turn?: Turn;
  /** The seat that the reader plays. */
  you?: number;
}

export interface PanelProps<View> {
  /** The seat's own view if its secrets may be drawn, or else the reader's. */
  view: View;
  seat: number;
  glossary: Replay["glossary"];
}

/** How the page shows one game. */
export interface Drawing<View> {
  title: string;
  Board(props: BoardProps<View>): ComponentChildren;
  /** What to show on a seat's card. */
  Panel?(props: PanelProps<View>): ComponentChildren;
  /** What has just happened, where the view says it better than the moves do. */
  caption?(view: View, names: string[]): string | undefined;
  /** Whether, with no `turn`, the board shows how the last hand ended in place of the new one. */
  showsEnding?(view: View): boolean;
  /** Where a game's seats have colours of their own. */
  colours?: string[];
  /** Whether the board is wider than it is high. */
  broad?: boolean;
  /** How long a frame stays at normal speed, in milliseconds. */
  pace: number;
}

/** The move that a judge preferred to the one that was played, if any. */
export function betterMove([act]: Act[]): string | undefined {
  return act?.grade?.loss ? act.grade.best : undefined;
}
