import { emitKeypressEvents, type Key } from "node:readline";
import { printable } from "@tiltyard/engine";
import type { Paint } from "./output.ts";
import { frameText, type Replay } from "./replay-frames.ts";

const ALTERNATE_SCREEN = "\x1b[?1049h\x1b[?25l";
const MAIN_SCREEN = "\x1b[?25h\x1b[?1049l";
const CLEAR = "\x1b[H\x1b[2J";
const STEP_MILLISECONDS = 900;

/** Shows one replay, and resolves with where to go next: -1, 1, or 0 to quit. */
function step(
  replay: Replay,
  paint: Paint,
  firstReader: number | null,
  several: boolean,
): Promise<number> {
  const last = replay.frames.length - 1;
  let position = 0;
  let reader = firstReader;
  let playing: NodeJS.Timeout | undefined;

  function draw(): void {
    const frame = replay.frames[position];
    const where = `step ${position} of ${Math.max(last, 0)}, ${reader === null ? "with all that was said and thought" : `as seat ${reader} knew it`}`;
    const keys = `←/→ step   space play   home/end   v view${several ? "   n/p match" : ""}   q quit`;
    const fault =
      replay.fault && position >= last ? paint("red", printable(replay.fault.message)) : "";
    const body = frame ? frameText(frame, reader) : "";
    process.stdout.write(
      `${CLEAR}${replay.title}\n${paint("gray", `${where}\n${keys}`)}\n\n${body}\n${fault}`,
    );
  }
  function pause(): void {
    clearInterval(playing);
    playing = undefined;
  }
  function goTo(target: number): void {
    position = Math.max(0, Math.min(last, target));
    if (position === last) pause();
    draw();
  }

  return new Promise((resolve) => {
    function leave(direction: number): void {
      pause();
      process.stdin.off("keypress", press);
      process.stdout.off("resize", draw);
      resolve(direction);
    }
    function press(_: string, { name = "", ctrl }: Key): void {
      const wasPlaying = playing !== undefined;
      const targets: Record<string, number> = {
        left: position - 1,
        h: position - 1,
        right: position + 1,
        l: position + 1,
        return: position + 1,
        home: 0,
        end: last,
      };
      if (name === "v") reader = reader === replay.seats - 1 ? null : (reader ?? -1) + 1;
      else pause();
      if (name === "q" || name === "escape" || (ctrl && name === "c")) leave(0);
      else if (several && (name === "n" || name === "p")) leave(name === "n" ? 1 : -1);
      else if (name === "space" && !wasPlaying)
        playing = setInterval(() => goTo(position + 1), STEP_MILLISECONDS);
      else goTo(targets[name] ?? position);
    }
    process.stdin.on("keypress", press);
    process.stdout.on("resize", draw);
    draw();
  });
}

/** Lets a person step back and forth through some matches. `load` is undefined past the last. */
export async function playReplays(
  load: (index: number) => Replay | undefined,
  paint: Paint,
  reader: number | null,
): Promise<void> {
  let index = 0;
  let replay = load(0);
  const several = load(1) !== undefined;
  emitKeypressEvents(process.stdin);
  process.stdin.setRawMode(true);
  process.stdout.write(ALTERNATE_SCREEN);
  try {
    while (replay) {
      const direction = await step(replay, paint, reader, several);
      if (direction === 0) return;
      const next = index + direction >= 0 ? load(index + direction) : undefined;
      if (next) [index, replay] = [index + direction, next];
    }
  } finally {
    process.stdout.write(MAIN_SCREEN);
    process.stdin.setRawMode(false);
    process.stdin.pause();
  }
}
