import type { ComponentChildren } from "preact";
import type { Turn } from "../boards/common/board.ts";
import type { Replay } from "../data.ts";

export interface ControlsProps<View> {
  view: View;
  turn: Turn;
  seat: number;
  names: string[];
  glossary: Replay["glossary"];
}

/** How a person plays one game. */
export interface GameControls<View> {
  /** What a newcomer needs to know, in three lines. */
  introduction?: string[];
  /** Whether the seat has no more turns in a match that goes on. */
  isOut?(view: View, seat: number): boolean;
  Controls(props: ControlsProps<View>): ComponentChildren;
}

interface OptionsProps {
  label: string;
  options: readonly string[];
  chosen?: string;
  choose(option: string): void;
  text?(option: string): ComponentChildren;
}

/** A labelled row of buttons, of which one can be chosen. */
export function Options({ label, options, chosen, choose, text }: OptionsProps) {
  if (options.length === 0) return null;
  return (
    <fieldset class="options">
      <legend>{label}</legend>
      {options.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === chosen}
          onClick={() => choose(option)}
        >
          {text?.(option) ?? option}
        </button>
      ))}
    </fieldset>
  );
}

interface PlayProps {
  turn: Turn;
  /** Without one, the button is disabled. */
  move: string | undefined;
  primary?: boolean;
  children: ComponentChildren;
}

export function Play({ turn, move, primary, children }: PlayProps) {
  return (
    <button
      type="button"
      class={primary ? "primary" : undefined}
      disabled={!move}
      onClick={() => move && turn.play(move)}
    >
      {children}
    </button>
  );
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
