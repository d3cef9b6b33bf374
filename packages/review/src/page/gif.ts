// A match as a GIF, drawn by the page's own code and a WebAssembly renderer.
import { readFileSync, writeFileSync } from "node:fs";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { InputError } from "@tiltyard/engine";
import { holdsResults } from "@tiltyard/store";
import type { Animator, Pixels, Replay } from "./data.ts";
import { builtFile } from "./page.ts";
import { type Reading, storedReplay } from "./stored.ts";

/** Letters of the scripts that the fonts lack. */
const UNDRAWN = /(?![\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Hebr}\p{sc=Zyyy}])\p{L}/u;

let rendererReady: Promise<void> | undefined;

async function loadRasteriser(): Promise<(svg: string) => Pixels> {
  const read = (name: string) => readFileSync(builtFile(`gif/${name}`));
  rendererReady ??= initWasm(read("resvg.wasm"));
  await rendererReady;
  const fontBuffers = [read("text.ttf"), read("emoji.ttf")];
  const font = { fontBuffers, defaultFontFamily: "Arimo", sansSerifFamily: "Arimo" };
  return (svg) => {
    const drawing = new Resvg(svg, { font });
    const image = drawing.render();
    const { pixels } = image;
    image.free();
    drawing.free();
    return pixels;
  };
}

function noticeFor({ agents, frames }: Replay): string | undefined {
  const remarks = frames.flatMap(({ acts }) => acts.map(({ say = "" }) => say));
  if (![...agents.map(({ label }) => label), ...remarks].some((text) => UNDRAWN.test(text))) return;
  return "Some letters are not in its font, and show as boxes. The GIF button of `tiltyard replay LOG --web` uses your browser's fonts.";
}

/** A GIF is made to be posted, so it never holds private text. */
export async function writeGif(source: string, { out, games }: Reading & { out: string }) {
  if (holdsResults(source)) {
    throw new InputError(
      `A GIF shows one match. Give a log, or ${source}/ID for one of its matches.`,
    );
  }
  const replay = storedReplay(source, { games, redact: true });
  const verification = replay.record?.verification;
  if (verification?.status === "failed") {
    const { line, fault } = verification;
    throw new InputError(`${source} does not verify. Line ${line}: ${fault}.`);
  }
  const { gifOf, refusalOf }: Animator = await import(builtFile("gif/animation.js").href);
  const refusal = refusalOf(replay);
  if (refusal) throw new InputError(`${refusal} --format html has no such limit.`);
  writeFileSync(out, await gifOf(replay, await loadRasteriser()), { flag: "wx" });
  return { notice: noticeFor(replay) };
}
