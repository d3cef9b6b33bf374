import type { Home, Replay } from "../data.ts";
import { readBlock, type Source } from "./source.ts";

/** An exported file, which holds all that it can show. */
export function fileSource(matches: readonly string[], home: Home | undefined): Source {
  return {
    held: new Set(matches),
    followHome:
      home &&
      ((listener) => {
        listener.update(home);
        return () => {};
      }),
    followMatch(id, _key, listener) {
      const replay = readBlock<Replay>(`match-${matches.indexOf(id)}`);
      if (replay) listener.update(replay);
      else listener.onFailure("This file holds no replay of that match.");
      return () => {};
    },
  };
}
