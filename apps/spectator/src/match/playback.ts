import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Replay } from "../data.ts";
import { total } from "../lists.ts";
import type { Route } from "../route.ts";

export const SPEEDS = [0.5, 1, 2, 4, 8];

/** Time to read a remark, on top of a frame's own. */
const MS_PER_CHARACTER = 25;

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
  });
  const linked = Number.isInteger(Number(route.move)) ? Number(route.move) : undefined;
  const [position, setPosition] = useState(() => positionAt(linked ?? (live ? last : 0)));
  const [speed, setSpeed] = useState(1);
  useLayoutEffect(() => {
    if (linked !== undefined && linked !== position.frame) setPosition(positionAt(linked));
  }, [route]);

  const { running, scrubbed, since = 0 } = position;
  const frame = Math.min(position.frame, last);
  const behind = frame < last;
  const playing = running && (live || behind);
  const said = total(replay.frames[frame]?.acts.map(({ say = "" }) => say.length) ?? []);
  const due = since + (pace + said * MS_PER_CHARACTER) / speed;
  useEffect(() => {
    if (!running || !behind) return;
    const advance = () => setPosition({ frame: frame + 1, running, since: Date.now() });
    // A live move that comes late is shown at once.
    const timer = setTimeout(advance, Math.max(0, due - Date.now()));
    return () => clearTimeout(timer);
  }, [running, behind, frame, due]);

  return {
    frame,
    last,
    playing,
    speed,
    setSpeed,
    beat: scrubbed || frame === 0 ? 0 : pace / speed,
    seek: (to) => setPosition(positionAt(to)),
    scrub: (to) => setPosition({ ...positionAt(to), scrubbed: true }),
    toggle() {
      if (live || behind) setPosition({ frame, scrubbed, running: !playing });
      else setPosition({ frame: 0, running: true, since: Date.now() });
    },
  };
}
