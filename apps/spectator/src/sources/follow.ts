import { useLayoutEffect, useState } from "preact/hooks";
import type { Home, Replay } from "../data.ts";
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
  const [failure, setFailure] = useState<string>();
  useLayoutEffect(
    () =>
      source.followMatch(id, key, {
        update: (update) => setReplay((old) => extended(old, update)),
        onFailure: setFailure,
      }),
    [source, id, key],
  );
  return { replay, failure };
}

let latest: { home?: Partial<Home>; failure?: string } | undefined;
let announce = () => {};

/** The front page is followed from a match too, so that it is whole if the host stops meanwhile. */
export function useHome(source: Source) {
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    announce = () => redraw({});
    function change(part: typeof latest): void {
      latest = { ...latest, ...part };
      announce();
    }
    if (!latest) {
      latest = {};
      source.followHome?.({
        update: (update) => change({ home: { ...latest?.home, ...update } }),
        onFailure: (failure) => change({ failure }),
      });
    }
    return () => {
      announce = () => {};
    };
  }, [source]);
  return latest ?? {};
}
