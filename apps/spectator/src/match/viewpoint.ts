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
export function reveals(viewpoint: Viewpoint, seat: number): boolean {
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
    picture: scene.pictures?.[index],
    narration: scene.captions?.[index],
    before: before?.views[index],
    /** A seat's own view of a scene, if it is revealed. */
    own: (other: number, within: Scene | undefined) =>
      reveals(viewpoint, other) ? within?.views[readers.indexOf(other)] : undefined,
  };
}

/** Whether one seat can know what another does not, of the state or of the talk. */
function hasSecrets({ hidden, talk }: Replay): boolean {
  return hidden || talk !== undefined;
}

/** Whether what a seat was shown can be seen from a viewpoint. */
export function knowsPrompts(replay: Replay, viewpoint: Viewpoint, seat: number): boolean {
  return !hasSecrets(replay) || reveals(viewpoint, seat);
}

/** An act without what is secret from a viewpoint, or nothing if all of it is. */
function knownOf(replay: Replay, viewpoint: Viewpoint, act: Act): Act[] {
  if (reveals(viewpoint, act.seat)) return [act];
  const heard = !act.hearers || act.hearers.some((seat) => seat === viewpoint);
  const say = heard ? act.say : undefined;
  // A model's call holds its whispers, and those that it heard.
  const open = !hasSecrets(replay);
  const known = { ...act, say, ...(!open && { attempts: [], note: undefined }) };
  if (!replay.hidden) return [known];
  // With roles, even who acts can be a secret.
  if (replay.result?.roles && !say && !act.forfeit) return [];
  return [{ ...known, move: undefined, grade: undefined }];
}

export function knownActs(replay: Replay, frame: number, viewpoint: Viewpoint): Act[] {
  return (replay.frames[frame]?.acts ?? []).flatMap((act) => knownOf(replay, viewpoint, act));
}
