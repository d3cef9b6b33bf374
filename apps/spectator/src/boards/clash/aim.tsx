// What the beach shows a person who is to move: where an action can be aimed, and what it would do.
import type { ClashGuide, ClashView } from "@tiltyard/games";
import type { Turn } from "../common/board.ts";
import "./aim.css";
import { CELL, centreOf, degreesOf, type Point, placeAt, SEA, towards } from "./geometry.ts";

/** A draft is an action, with its direction once that is chosen. */
export function previewsOf({ previews }: ClashGuide, draft: string) {
  const [verb = ""] = draft.split(" ");
  const aims = previews.filter((preview) => preview.verb === verb);
  return { verb, aims, chosen: aims.find(({ move }) => move === draft) };
}

function Square({ at, class: name }: { at: Point; class: string }) {
  return <rect class={name} x={at.x - 46} y={at.y - 46} width="92" height="92" rx="14" />;
}

export function YouTag() {
  return (
    <g class="you-tag" transform="translate(0 -55)">
      <rect x="-31" y="-14" width="62" height="28" rx="14" />
      <text>You</text>
    </g>
  );
}

interface Props {
  view: ClashView;
  turn: Turn;
  /** Where the person's crab stands. */
  from: Point;
}

/** A mouse previews as it hovers and plays with a click. A finger previews with its first tap. */
export function Aim({ view: { size }, turn, from }: Props) {
  const guide = turn.guide as ClashGuide;
  const { aims, chosen } = previewsOf(guide, turn.draft);
  // An action that is aimed off the beach has its mark in the strip of sea.
  const limit = (size * CELL + SEA) / 2;
  const inSight = (length: number) => Math.max(-limit, Math.min(limit, length));
  return (
    <g class="aim">
      <pattern
        id="flooding"
        width="20"
        height="20"
        patternUnits="userSpaceOnUse"
        patternTransform="rotate(45)"
      >
        <rect width="8" height="20" fill="#0f9bd1" opacity="0.35" />
      </pattern>
      {guide.flooding.map((cell) => (
        <Square key={cell} class="flooding" at={centreOf(cell, size)} />
      ))}
      {chosen?.hits.map((cell) => (
        <Square key={cell} class="hit" at={centreOf(cell, size)} />
      ))}
      {chosen && <Square class="lands" at={centreOf(chosen.lands, size)} />}
      {aims.map(({ move, direction, reach }) => {
        if (!direction) return null;
        const step = towards({ x: 0, y: 0 }, direction);
        const at = { x: inSight(from.x + step.x * reach), y: inSight(from.y + step.y * reach) };
        return (
          // biome-ignore lint/a11y/noStaticElementInteractions: each direction also has a button
          <g
            key={move}
            class={move === chosen?.move ? "mark-cell chosen" : "mark-cell"}
            data-move={move}
            transform={placeAt(at)}
            onPointerMove={({ pointerType }) =>
              pointerType === "mouse" && move !== turn.draft && turn.setDraft(move)
            }
            onClick={() => (move === turn.draft ? turn.play(move) : turn.setDraft(move))}
          >
            <rect x="-50" y="-50" width="100" height="100" fill="transparent" />
            <circle r="23" />
            <path d="M-11 0h21M1-10l10 10L1 10" transform={`rotate(${degreesOf(direction)})`} />
          </g>
        );
      })}
    </g>
  );
}
