import { useLayoutEffect } from "preact/hooks";
import type { Replay } from "../data.ts";
import { Icon } from "../icons.tsx";
import { numberOf } from "./describe.ts";
import { type Playback, SPEEDS } from "./playback.ts";

const KEYS = "← → step · Home End · Space play · + − speed · V view · B next blunder";

/** Whether the focus was put where it is by a click or a tap, and not by the keyboard. */
let clicked = false;

/** Whether the focused control has its own use for a key. One that was only clicked has none. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("textarea, input:not([type=range], [type=radio])")) return true;
  if (clicked) return false;
  if (target.matches("input")) return /^(Arrow|Home|End)/.test(key);
  return target.matches(key === " " ? "select, button, summary" : "select");
}

function noteClick(): void {
  clicked = true;
}

type Actions = Record<string, (() => void) | undefined>;

export function useKeys(playback: Playback, others: Actions): void {
  useLayoutEffect(() => {
    const { frame, last, speed, seek, toggle, setSpeed } = playback;
    const shift = (by: number) => setSpeed(SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed);
    const actions: Actions = {
      ArrowLeft: () => seek(frame - 1),
      ArrowRight: () => seek(frame + 1),
      Home: () => seek(0),
      End: () => seek(last),
      " ": toggle,
      "+": () => shift(1),
      "=": () => shift(1),
      "-": () => shift(-1),
      ...others,
    };
    const press = (event: KeyboardEvent) => {
      if (event.key === "Tab") clicked = false;
      const action = actions[event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
      event.preventDefault();
      // Otherwise a button would still be pressed when Space is released.
      if (clicked && event.target instanceof HTMLElement) event.target.blur();
      action();
    };
    addEventListener("keydown", press);
    addEventListener("pointerdown", noteClick);
    return () => {
      removeEventListener("keydown", press);
      removeEventListener("pointerdown", noteClick);
    };
  });
}

export function Controls({ replay, playback }: { replay: Replay; playback: Playback }) {
  const { frame, last, playing, speed, seek, toggle, setSpeed } = playback;
  const step = (icon: "first" | "back" | "forward" | "last", label: string, to: number) => (
    <button type="button" class="quiet" aria-label={label} onClick={() => seek(to)}>
      <Icon name={icon} />
    </button>
  );
  return (
    <div class="controls" title={KEYS}>
      <span class="position">
        {numberOf(replay, frame)} / {numberOf(replay, last).replace(/\.+$/, "")}
      </span>
      {step("first", "First move", 0)}
      {step("back", "Previous move", frame - 1)}
      <button
        type="button"
        class="primary"
        aria-label={playing ? "Pause" : "Play"}
        onClick={toggle}
      >
        <Icon name={playing ? "pause" : "play"} />
      </button>
      {step("forward", "Next move", frame + 1)}
      {step("last", "Last move", last)}
      <select
        aria-label="Speed"
        value={speed}
        onChange={(event) => setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
    </div>
  );
}

export function KeyHelp() {
  return <p class="keys">{KEYS}</p>;
}
