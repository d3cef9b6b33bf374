// What a frame shows, for the page and for the pictures that are saved from it.
import type { BoardProps } from "../boards/common/board.ts";
import { drawingOf } from "../boards/drawings.ts";
import { describeAct, withNames } from "./describe.ts";
import { knownActs, type Showing, visibleFrom } from "./viewpoint.ts";

export function boardPropsOf({
  replay,
  roster,
  snapshot,
  viewpoint,
}: Showing): BoardProps<unknown> {
  const { seat, view, before, own } = visibleFrom(snapshot, viewpoint);
  return {
    view,
    before,
    seen: roster.names.map((_, other) => own(other, snapshot.scene)),
    seenBefore: roster.names.map((_, other) => own(other, snapshot.before)),
    seat,
    ...roster,
    acts: knownActs(replay, snapshot.frame, viewpoint),
    glossary: replay.glossary,
  };
}

/** A line on what has just happened. */
export function captionOf({ replay, roster, snapshot, viewpoint }: Showing): string {
  const { view, narration } = visibleFrom(snapshot, viewpoint);
  const acts = knownActs(replay, snapshot.frame, viewpoint);
  const moves = acts.map((act) => describeAct(act, roster.names)).join(" ");
  const forfeited = acts.some(({ forfeit }) => forfeit);
  const drawn = !forfeited && drawingOf(replay.game)?.caption?.(view, roster.names);
  const caption = drawn || withNames(narration ?? "", roster.names) || moves.trim();
  return caption || (snapshot.frame === 0 ? "The match begins." : "");
}
