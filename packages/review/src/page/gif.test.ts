import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GifReader } from "omggif";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { playMatch } from "../../../tiltyard/src/index.ts";
import { exportPath } from "../export/export.ts";

async function gifOf(log, games?) {
  const out = join(scratch(), "match.gif");
  const { notice } = await exportPath(log, { format: "gif", out, games });
  const bytes = readFileSync(out);
  return { notice, bytes, gif: new GifReader(bytes) };
}

/** How many pixels of a box in the last frame pass a test of their red, green and blue. */
function countIn(gif, [left, top, right, bottom], matches) {
  const pixels = new Uint8Array(gif.width * gif.height * 4);
  for (let frame = 0; frame < gif.numFrames(); frame++) gif.decodeAndBlitFrameRGBA(frame, pixels);
  let count = 0;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const at = 4 * (y * gif.width + x);
      if (matches(pixels[at], pixels[at + 1], pixels[at + 2])) count++;
    }
  }
  return count;
}

/** Connect Four, which the first seat wins with its fourth move, saying `say` as it does. */
async function shortMatch(say) {
  const out = join(scratch(), "match.jsonl");
  const first = ({ turn }) => ({ move: "1", say: turn === 4 ? say : undefined });
  const second = () => "2";
  await playMatch({ game: "connect4", agents: [first, second], seed: "1", out });
  return out;
}

test("a GIF has a frame for each move, with the board and the remark", async () => {
  const { gif, notice } = await gifOf(await shortMatch("A fine fight 👩‍🚀 </text> &"));
  expect([gif.width, gif.height, gif.numFrames(), gif.loopCount()]).toEqual([960, 540, 8, 0]);
  expect(notice).toBeUndefined();
  const disc = (red, green, blue) => red === 0xe8 && green === 0x47 && blue === 0x3a;
  expect(countIn(gif, [16, 16, 110, 524], disc)).toBeGreaterThan(3000);
  const bubble = [556, 104, 800, 126];
  expect(countIn(gif, bubble, (red) => red === 255)).toBeGreaterThan(2000);
  expect(countIn(gif, bubble, (red) => red < 80)).toBeGreaterThan(300);
});

test("letters that the font lacks are reported", async () => {
  expect((await gifOf(await shortMatch("你好"))).notice).toContain("not in its font");
});

test("a log that does not verify, or a whole run, is refused and leaves no file", async () => {
  const out = join(scratch(), "match.gif");
  const log = await shortMatch("Hello");
  writeFileSync(log, readFileSync(log, "utf8").replace('"move":"2"', '"move":"3"'));
  await expect(exportPath(log, { format: "gif", out })).rejects.toThrow("does not verify");
  const run = "test/released/0.1.0/tournament";
  await expect(exportPath(run, { format: "gif", out })).rejects.toThrow("one match");
  expect(existsSync(out)).toBe(false);
});
