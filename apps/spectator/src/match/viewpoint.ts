import type { Act, Reader, Replay, Scene } from "../data.ts";
import type { Cast } from "./cast.tsx";
import type { Staged } from "./scenes.ts";

/** A seat's view, the spectator's, or all of them at once. */
export type Viewpoint = Reader | "everything";

/** What each part of a match's page draws from. */
export interface Showing {
  replay: Replay;
  cast: Cast;
  staged: Staged;
  viewpoint: Viewpoint;
}

/** Whether a seat's secrets are shown. */
function reveals(viewpoint: Viewpoint, seat: number): boolean {
  return viewpoint === "everything" || viewpoint === seat;
}

/** What can be seen of a scene from a viewpoint. */
export function sightOf({ readers, scene, before }: Staged, viewpoint: Viewpoint) {
  const seat = viewpoint === "everything" ? null : viewpoint;
  const index = Math.max(0, readers.indexOf(seat));
  return {
    seat,
    view: scene.views[index],
    text: scene.texts[index],
    before: before?.views[index],
    /** A seat's own view of a scene, if it is revealed. */
    own: (other: number, within: Scene | undefined) =>
      reveals(viewpoint, other) ? within?.views[readers.indexOf(other)] : undefined,
  };
}

/** In a game with secrets, a move can be one: only its own seat is sure to know it. */
export function knowsMoves({ hidden }: Replay, viewpoint: Viewpoint, seat: number): boolean {
  return !hidden || reveals(viewpoint, seat);
}

export function knownActs(replay: Replay, frame: number, viewpoint: Viewpoint): Act[] {
  return (replay.frames[frame]?.acts ?? []).map((act) =>
    knowsMoves(replay, viewpoint, act.seat)
      ? act
      : { ...act, move: undefined, grade: undefined, attempts: [] },
  );
}
