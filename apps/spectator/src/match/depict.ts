// What a frame shows, for the page and for the pictures that are saved from it.
import type { BoardProps } from "../boards/common/board.ts";
import { drawingOf } from "../boards/drawings.ts";
import { knownActs, type Showing, sightOf } from "./viewpoint.ts";
import { describeAct, withNames } from "./words.ts";

/** As an image, an SVG runs no script and loads nothing. */
export function imageAddress(svg: string): string {
  // encodeURIComponent throws on half a surrogate pair, and decoding bytes replaces it.
  const wellFormed = new TextDecoder().decode(new TextEncoder().encode(svg.trim()));
  return `data:image/svg+xml,${encodeURIComponent(wellFormed)}`;
}

export function boardPropsOf({ replay, cast, staged, viewpoint }: Showing): BoardProps<unknown> {
  const { seat, view, before, own } = sightOf(staged, viewpoint);
  return {
    view,
    before,
    seen: cast.names.map((_, other) => own(other, staged.scene)),
    seenBefore: cast.names.map((_, other) => own(other, staged.before)),
    seat,
    names: cast.names,
    acts: knownActs(replay, staged.frame, viewpoint),
    glossary: replay.glossary,
  };
}

/** A line on what has just happened. */
export function captionOf({ replay, cast, staged, viewpoint }: Showing): string {
  const { view, narration } = sightOf(staged, viewpoint);
  const acts = knownActs(replay, staged.frame, viewpoint);
  const moves = acts.map((act) => describeAct(act, cast.names)).join(" ");
  const forfeited = acts.some(({ forfeit }) => forfeit);
  const drawn = !forfeited && drawingOf(replay.game)?.caption?.(view, cast.names);
  const caption = drawn || withNames(narration ?? "", cast.names) || moves.trim();
  return caption || (staged.frame === 0 ? "The match begins." : "");
}
