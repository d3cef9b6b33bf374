import { useLayoutEffect, useState } from "preact/hooks";
import type { Replay } from "../data.ts";
import type { Source } from "./source.ts";

function extended(old: Replay | undefined, update: Replay): Replay {
  const { from, frames, scenes } = update;
  if (from === 0 || !Array.isArray(old?.scenes) || !Array.isArray(scenes)) return update;
  return {
    ...update,
    frames: [...old.frames.slice(0, from), ...frames],
    scenes: [...old.scenes.slice(0, from), ...scenes],
  };
}

export function useReplay(source: Source, id: string, key: string | undefined) {
  const [replay, setReplay] = useState<Replay>();
  const [trouble, setTrouble] = useState<string>();
  useLayoutEffect(
    () =>
      source.followMatch(id, key, {
        update: (update) => setReplay((old) => extended(old, update)),
        trouble: setTrouble,
      }),
    [source, id, key],
  );
  return { replay, trouble };
}
