import { gunzipSync, strFromU8, strToU8 } from "fflate";
import { useMemo } from "preact/hooks";
import type { PackedScenes, Reader, Replay, Scene } from "../data.ts";

const PACKS_KEPT = 8;

/** DecompressionStream would answer a frame or two later, and a seek would be drawn twice. */
function unpack(pack: string): Scene[] {
  return JSON.parse(strFromU8(gunzipSync(strToU8(atob(pack), true))));
}

function unpacker({ size, packs }: PackedScenes) {
  const kept = new Map<number, Scene[]>();
  return (frame: number): Scene | undefined => {
    const number = Math.floor(frame / size);
    const pack = packs[number];
    if (pack === undefined) return;
    const scenes = kept.get(number) ?? unpack(pack);
    kept.set(number, scenes);
    for (const old of [...kept.keys()].slice(0, -PACKS_KEPT)) kept.delete(old);
    return scenes[frame % size];
  };
}

/** The frame on the board, with its scene and the one before. */
export interface Snapshot {
  frame: number;
  readers: Reader[];
  scene: Scene;
  before?: Scene;
}

export function snapshotsOf({ scenes, readers }: Replay): (frame: number) => Snapshot {
  const sceneAt = Array.isArray(scenes) ? (at: number) => scenes[at] : unpacker(scenes);
  return (frame) => {
    const scene = sceneAt(frame);
    if (!scene) throw new RangeError(`Frame ${frame} has no scene`);
    return { frame, readers, scene, before: sceneAt(frame - 1) };
  };
}

export function useSnapshot(replay: Replay, frame: number): Snapshot {
  return useMemo(() => snapshotsOf(replay), [replay])(frame);
}
