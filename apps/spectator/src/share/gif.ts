import { GIFEncoder, nearestColorIndex, type Palette, quantize } from "gifenc";
import type { Pixels } from "../data.ts";

/** The most frequent colours are kept exactly, or a redrawn patch would show on a flat ground. */
const EXACT_COLOURS = 64;
const BLENDED_COLOURS = 191;

/** GIF's disposal method that draws the next frame over this one. */
const KEEP_FRAME = 1;

function channelsOf(colour: number): number[] {
  return [...new Uint8Array(Uint32Array.of(colour).buffer, 0, 3)];
}

function paletteOf(counts: Map<number, number>): Palette {
  const colours = [...counts].sort(([, one], [, other]) => other - one).map(([colour]) => colour);
  const rest = new Uint8Array(Uint32Array.from(colours.slice(EXACT_COLOURS)).buffer);
  const blended = rest.length > 0 ? quantize(rest, BLENDED_COLOURS) : [];
  return [...colours.slice(0, EXACT_COLOURS).map(channelsOf), ...blended];
}

/** A looping GIF. Each frame stores only the pixels that changed, which keeps the file small. */
export function startGif(width: number, height: number) {
  const encoder = GIFEncoder();
  let before: Uint32Array | undefined;
  return {
    add(pixels: Pixels, delay: number): void {
      const colours = new Uint32Array(pixels.buffer, pixels.byteOffset, width * height);
      const changed: number[] = [];
      const counts = new Map<number, number>();
      for (let at = 0; at < colours.length; at++) {
        const colour = colours[at] ?? 0;
        if (colour === before?.[at]) continue;
        changed.push(at);
        counts.set(colour, (counts.get(colour) ?? 0) + 1);
      }
      const palette = paletteOf(counts);
      const nearest = new Map(
        [...counts.keys()].map((one) => [one, nearestColorIndex(palette, channelsOf(one))]),
      );
      const transparentIndex = palette.length;
      const indexes = new Uint8Array(colours.length).fill(transparentIndex);
      for (const at of changed) indexes[at] = nearest.get(colours[at] ?? 0) ?? 0;
      encoder.writeFrame(indexes, width, height, {
        palette: [...palette, [0, 0, 0]],
        delay,
        transparent: before !== undefined,
        transparentIndex,
        dispose: KEEP_FRAME,
      });
      before = colours;
    },
    finish(): Uint8Array<ArrayBuffer> {
      encoder.finish();
      return encoder.bytes();
    },
  };
}
