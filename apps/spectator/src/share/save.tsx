import { useState } from "preact/hooks";
import { svgDataUrl } from "../data-url.ts";
import { download } from "../download.ts";
import { Icon } from "../icons.tsx";
import type { Showing } from "../match/viewpoint.ts";
import { gifOf, refusalOf } from "./animation.ts";
import { HEIGHT, posterOf, WIDTH } from "./poster.tsx";
import "./save.css";

/** A still picture has pixels to spare for dense screens. */
const PNG_SCALE = 2;

async function paint(svg: string, scale: number): Promise<CanvasRenderingContext2D> {
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error("The board could not be drawn."));
    image.src = svgDataUrl(svg);
  });
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [WIDTH * scale, HEIGHT * scale];
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser has no canvas.");
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return context;
}

async function pngFile(showing: Showing): Promise<Blob> {
  const { canvas } = await paint(posterOf(showing), PNG_SCALE);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("This browser made no picture.");
  return png;
}

async function gifFile({ replay, viewpoint }: Showing, progress: (share: number) => void) {
  const refusal = refusalOf(replay);
  if (refusal) throw new Error(refusal);
  let drawn = 0;
  const rasterise = async (svg: string) => {
    progress(drawn++ / replay.frames.length);
    return (await paint(svg, 1)).getImageData(0, 0, WIDTH, HEIGHT).data;
  };
  return new Blob([await gifOf(replay, rasterise, viewpoint)], { type: "image/gif" });
}

interface ButtonProps {
  format: string;
  label: string;
  name: string;
  make(progress: (share: number) => void): Promise<Blob>;
  /** Told why a file was not saved, and told nothing as another is begun. */
  onFault(message?: string): void;
}

function SaveButton({ format, label, name, make, onFault }: ButtonProps) {
  const [share, setShare] = useState<number>();
  const save = async () => {
    if (share !== undefined) return;
    onFault();
    try {
      download(await make(setShare), `${name}.${format.toLowerCase()}`);
    } catch (error) {
      onFault(`The ${format} was not saved. ${error instanceof Error ? error.message : error}`);
    } finally {
      setShare(undefined);
    }
  };
  return (
    <button type="button" class="quiet" title={label} aria-label={label} onClick={save}>
      <Icon name="save" />
      {share === undefined ? format : `${Math.round(100 * share)}%`}
    </button>
  );
}

/** Saves what the page shows, from the chosen viewpoint. */
export function SaveButtons({ onFault, ...showing }: Showing & Pick<ButtonProps, "onFault">) {
  const name = `${showing.replay.game}-${showing.replay.id}`;
  return (
    <>
      <SaveButton
        format="PNG"
        label="Save this move as PNG"
        name={`${name}-${showing.snapshot.frame}`}
        make={() => pngFile(showing)}
        onFault={onFault}
      />
      <SaveButton
        format="GIF"
        label="Save the match as GIF"
        name={name}
        make={(progress) => gifFile(showing, progress)}
        onFault={onFault}
      />
    </>
  );
}
