import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Act, Replay } from "../data.ts";
import { total } from "../lists.ts";
import type { Route } from "../route.ts";
import { NOTE_SHOWN } from "./remarks.tsx";

export const SPEEDS = [0.5, 1, 2, 4, 8];

/** Time to read a remark or a note, on top of a frame's own. */
const MS_PER_CHARACTER = 25;

/** How many live moves may wait before they are played faster, and before some are skipped. */
const UNHURRIED_MOVES = 2;
const MOST_BEHIND = 30;

function lengthToRead({ say = "", note = "" }: Act): number {
  return say.length + Math.min(note.length, NOTE_SHOWN);
}

export interface Playback {
  frame: number;
  last: number;
  playing: boolean;
  speed: number;
  /** The time in which the board acts out this frame, in milliseconds. None while scrubbing. */
  beat: number;
  /** Pauses there, unless that is the present of a live match. */
  seek(frame: number): void;
  /** Seeks, and shows the frame at rest. */
  scrub(frame: number): void;
  toggle(): void;
  setSpeed(speed: number): void;
}

interface Position {
  frame: number;
  running: boolean;
  scrubbed?: boolean;
  /** It was at the present of a live match, and has played on from there. */
  following?: boolean;
  /** When playing came to this frame. Without it, playing moves on at once. */
  since?: number;
}

/** Opens at the route's move. With none, a live match plays on from its present. */
export function usePlayback(replay: Replay, route: Route, pace: number): Playback {
  const last = replay.frames.length - 1;
  const live = replay.status === "live";
  const positionAt = (to: number): Position => ({
    frame: Math.max(0, Math.min(to, last)),
    running: live && to >= last,
    following: live && to >= last,
  });
  const linked = Number.isInteger(Number(route.move)) ? Number(route.move) : undefined;
  const [position, setPosition] = useState(() => positionAt(linked ?? (live ? last : 0)));
  const [speed, setSpeed] = useState(1);
  useLayoutEffect(() => {
    if (linked !== undefined && linked !== position.frame) setPosition(positionAt(linked));
  }, [route]);

  const { running, scrubbed, following, since = 0 } = position;
  const frame = Math.min(position.frame, last);
  const behind = frame < last;
  const playing = running && (live || behind);
  const said = total(replay.frames[frame]?.acts.map(lengthToRead) ?? []);
  // The more live moves wait, the faster they go by, so the delay stays at a few frames' time.
  const hurry = live && following ? Math.max(1, (last - frame) / UNHURRIED_MOVES) : 1;
  const due = since + (pace + said * MS_PER_CHARACTER) / (speed * hurry);
  const next = Math.max(frame + 1, live && following ? last - MOST_BEHIND : 0);
  useEffect(() => {
    if (!running || !behind) return;
    const advance = () =>
      setPosition({
        frame: next,
        running,
        following: following || next === last,
        since: Date.now(),
      });
    // A live move that comes late is shown at once.
    const timer = setTimeout(advance, Math.max(0, due - Date.now()));
    return () => clearTimeout(timer);
  }, [running, behind, next, due]);

  return {
    frame,
    last,
    playing,
    speed,
    setSpeed,
    beat: scrubbed || frame === 0 ? 0 : pace / (speed * hurry),
    seek: (to) => setPosition(positionAt(to)),
    scrub: (to) => setPosition({ ...positionAt(to), scrubbed: true }),
    toggle() {
      if (live || behind) setPosition({ frame, scrubbed, running: !playing, following: !behind });
      else setPosition({ frame: 0, running: true, since: Date.now() });
    },
  };
}
