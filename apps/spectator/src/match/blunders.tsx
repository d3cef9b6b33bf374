import { useMemo } from "preact/hooks";
import { knownActs, type Showing } from "./viewpoint.ts";

interface Blunders {
  count: number;
  next(): void;
  previous(): void;
}

/** Steps round the blunders that the viewpoint shows. Undefined if there are none. */
export function useBlunders(
  { replay, viewpoint, snapshot }: Showing,
  seek: (frame: number) => void,
): Blunders | undefined {
  const frames = useMemo(
    () =>
      [...replay.frames.keys()].filter((frame) =>
        knownActs(replay, frame, viewpoint).some(({ grade }) => grade?.blunder),
      ),
    [replay, viewpoint],
  );
  const [first, last] = [frames[0], frames.at(-1)];
  if (first === undefined || last === undefined) return;
  return {
    count: frames.length,
    next: () => seek(frames.find((frame) => frame > snapshot.frame) ?? first),
    previous: () => seek(frames.findLast((frame) => frame < snapshot.frame) ?? last),
  };
}

export function NextBlunder({ blunders }: { blunders: Blunders }) {
  return (
    <button type="button" class="next-blunder" aria-keyshortcuts="B" onClick={blunders.next}>
      Next blunder <small>of {blunders.count}</small>
    </button>
  );
}
