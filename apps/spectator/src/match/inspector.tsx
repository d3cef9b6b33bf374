import { useState } from "preact/hooks";
import type { Act, Attempt } from "../data.ts";
import { dotted, figure } from "../format.ts";
import { Name, type Roster } from "./roster.tsx";
import "./inspector.css";
import { FAULTS, numberOf } from "./describe.ts";
import { describeUsage } from "./usage.ts";
import { knownActs, reveals, type Showing } from "./viewpoint.ts";

/** Laying out a megabyte of text takes a second, so a long passage grows only when asked. */
const FIRST_SHOWN = 3000;

function Passage({ label, text, open }: { label: string; text?: string; open?: boolean }) {
  const [grown, setGrown] = useState<{ text: string; shown: number }>();
  if (!text) return null;
  const shown = grown?.text === text ? grown.shown : FIRST_SHOWN;
  return (
    <details open={open}>
      <summary>{label}</summary>
      <pre dir="auto">{text.slice(0, shown)}</pre>
      {text.length > shown && (
        <button type="button" onClick={() => setGrown({ text, shown: shown * 10 })}>
          Show more ({figure(text.length - shown)} characters left)
        </button>
      )}
    </details>
  );
}

function Tried({ attempt }: { attempt: Attempt }) {
  if (attempt.type === "refused") {
    const { cause, words } = attempt;
    return (
      <p class="refused">
        <b>Refused</b> {cause ? `(${cause})` : words && <code>{words.move}</code>} {words?.reason}
      </p>
    );
  }
  if (!attempt.words) return null;
  const { system, prompt, thinking, text } = attempt.words;
  return (
    <>
      <Passage label="System prompt" text={system} />
      <Passage label="What it was shown" text={prompt} />
      <Passage label="Its thinking" text={thinking} open />
      <Passage label="Its reply" text={text || "(nothing)"} open />
    </>
  );
}

interface TurnProps {
  act: Act;
  roster: Roster;
  shown?: string;
  /** With no other turn beside it, there is room to open more. */
  alone?: boolean;
}

function Turn({ act, roster, shown, alone }: TurnProps) {
  const { seat, move, note, forfeit, grade, attempts, opening } = act;
  const prompted = attempts.some((attempt) => attempt.type === "call" && attempt.words);
  return (
    <article class="turn">
      <h3>
        <Name roster={roster} seat={seat} />
        {move && <span class="played-move">{move}</span>}
      </h3>
      <p class="faint">{dotted([opening && "set by the opening", ...describeUsage([act])])}</p>
      <Passage label="Its note" text={note} />
      {grade && (
        <p class={grade.blunder ? "refused" : "faint"}>
          {grade.blunder && <b>Blunder. </b>}
          {grade.loss > 0
            ? `It gave away ${grade.loss} (in ${act.lossUnit}); ${grade.best} was best.`
            : "No move was better."}
          {grade.estimate && " This is an estimate."}
        </p>
      )}
      {!prompted && !opening && <Passage label="What it was shown" text={shown} open={alone} />}
      {attempts.map((attempt, index) => (
        <Tried key={index} attempt={attempt} />
      ))}
      {forfeit && (
        <p class="refused">
          <b>It {FAULTS[forfeit.reason]}.</b> {forfeit.detail}
        </p>
      )}
    </article>
  );
}

/** All that the log holds about the moves that led to a frame. */
export function Inspector({ replay, roster, snapshot: { frame, before }, viewpoint }: Showing) {
  const known = (seat: number) => reveals(viewpoint, seat);
  const ended = frame === replay.frames.length - 1;
  const unresolved = (ended ? (replay.record?.unresolved ?? []) : []).filter((act) =>
    known(act.seat),
  );
  return (
    <section class="inspector card" aria-label="This move">
      <h2>{frame === 0 ? "Start" : `Move ${numberOf(replay, frame)}`}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it */}
      <div class="scrolls" tabIndex={0}>
        {knownActs(replay, frame, viewpoint).map((act, index, { length }) => (
          <Turn
            key={index}
            act={act}
            roster={roster}
            alone={length === 1}
            shown={known(act.seat) ? before?.shown?.[act.seat] : undefined}
          />
        ))}
        {unresolved.length > 0 && <h3 class="faint">Never took effect</h3>}
        {unresolved.map((act) => (
          <Turn key={act.seat} act={act} roster={roster} />
        ))}
        <div class="rules">
          <Passage label="Rules" text={replay.rules} open={frame === 0} />
        </div>
      </div>
    </section>
  );
}
