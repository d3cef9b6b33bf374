import type { Act, Reader, Replay, Scene } from "../data.ts";
import type { Roster } from "./roster.tsx";
import type { Snapshot } from "./scenes.ts";

/** A seat's view, the spectator's, or all of them at once. */
export type Viewpoint = Reader | "everything";

/** What each part of a match's page draws from. */
export interface Showing {
  replay: Replay;
  roster: Roster;
  snapshot: Snapshot;
  viewpoint: Viewpoint;
}

/** Whether a seat's secrets are shown. */
export function reveals(viewpoint: Viewpoint, seat: number): boolean {
  return viewpoint === "everything" || viewpoint === seat;
}

/** What can be seen of a scene from a viewpoint. */
export function visibleFrom({ readers, scene, before }: Snapshot, viewpoint: Viewpoint) {
  const seat = viewpoint === "everything" ? null : viewpoint;
  const index = Math.max(0, readers.indexOf(seat));
  return {
    seat,
    view: scene.views[index],
    text: scene.texts[index],
    picture: scene.pictures?.[index],
    narration: scene.captions?.[index],
    before: before?.views[index],
    /** A seat's own view of a scene, if it is revealed. */
    own: (other: number, within: Scene | undefined) =>
      reveals(viewpoint, other) ? within?.views[readers.indexOf(other)] : undefined,
  };
}

/** An act without what is secret from a viewpoint, or nothing if all of it is. */
function knownOf(replay: Replay, viewpoint: Viewpoint, act: Act): Act[] {
  if (reveals(viewpoint, act.seat)) return [act];
  const heard = !act.hearers || act.hearers.some((seat) => seat === viewpoint);
  const say = heard ? act.say : undefined;
  // In a game of talk, even who acts can be a secret, as at night in mafia.
  if (act.secret && replay.talk && !say) return [];
  const move = act.secret ? undefined : act.move;
  // A judge sees the whole state.
  const grade = replay.hidden ? undefined : act.grade;
  const forfeit = act.forfeit && { reason: act.forfeit.reason };
  return [{ ...act, move, say, grade, forfeit, attempts: [], note: undefined }];
}

export function knownActs(replay: Replay, frame: number, viewpoint: Viewpoint): Act[] {
  return (replay.frames[frame]?.acts ?? []).flatMap((act) => knownOf(replay, viewpoint, act));
}
