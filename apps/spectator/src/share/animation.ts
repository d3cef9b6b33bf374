// Also built by itself, as the module that `export --format gif` loads.
import { paceOf } from "../boards/drawings.ts";
import type { Animator, Replay } from "../data.ts";
import { total } from "../lists.ts";
import { rosterOf } from "../match/roster.tsx";
import { snapshotsOf } from "../match/scenes.ts";
import { knownActs, type Viewpoint } from "../match/viewpoint.ts";
import { startGif } from "./gif.ts";
import { HEIGHT, posterOf, WIDTH } from "./poster.tsx";

const MOST_MOVES = 1000;

/** In milliseconds: the time to read a letter of a remark, the most for all, and the last frame's. */
const PER_CHARACTER = 25;
const MOST_READING = 5000;
const ENDING = 3000;

/** A frame of a GIF has no motion to wait for. */
const SHARE_OF_PACE = 0.7;

export const refusalOf: Animator["refusalOf"] = ({ frames }) => {
  const moves = frames.length - 1;
  if (moves <= MOST_MOVES) return;
  return `A GIF holds at most ${MOST_MOVES} moves, and this match has ${moves}.`;
};

export async function gifOf(
  replay: Replay,
  rasterise: Parameters<Animator["gifOf"]>[1],
  viewpoint: Viewpoint = "everything",
) {
  const roster = rosterOf(replay);
  const snapshotAt = snapshotsOf(replay);
  const gif = startGif(WIDTH, HEIGHT);
  for (const frame of replay.frames.keys()) {
    const said = total(knownActs(replay, frame, viewpoint).map(({ say = "" }) => say.length));
    const reading = Math.min(said * PER_CHARACTER, MOST_READING);
    const ending = frame === replay.frames.length - 1 ? ENDING : 0;
    const pixels = await rasterise(
      posterOf({ replay, roster, snapshot: snapshotAt(frame), viewpoint }),
    );
    gif.add(pixels, paceOf(replay.game) * SHARE_OF_PACE + reading + ending);
  }
  return gif.finish();
}
