import { useMemo } from "preact/hooks";
import type { Replay } from "../data.ts";
import { total } from "../lists.ts";
import type { Roster } from "./roster.tsx";
import "./graph.css";
import type { Playback } from "./playback.ts";

/** More points than this add little that can be seen, and are slow to draw. */
const MOST_POINTS = 250;
const MOST_BLUNDERS = 600;

interface Point {
  x: number;
  lead: number[];
}

/** How far each seat is ahead of the mean. */
function edgesOf(lead: number[]): number[] {
  const mean = total(lead) / lead.length;
  return lead.map((value) => value - mean);
}

/** Places the leads and the blunders in a box from 0 to 100, with level seats in the middle. */
function plotLeads({ frames, scoring }: Replay) {
  const last = Math.max(1, frames.length - 1);
  const every = Math.ceil(frames.length / MOST_POINTS);
  const sampled: Point[] = [];
  const blundered: (Point & { seat: number })[] = [];
  frames.forEach(({ acts, lead }, index) => {
    const x = (100 * index) / last;
    if (lead && (index % every === 0 || index === last)) sampled.push({ x, lead: edgesOf(lead) });
    for (const { seat, grade } of acts) {
      if (!grade?.blunder || blundered.length === MOST_BLUNDERS) continue;
      blundered.push({ x, seat, lead: edgesOf(lead ?? []) });
    }
  });
  const edges = [...sampled, ...blundered].flatMap(({ lead }) => lead.map(Math.abs));
  const widest = Math.max(scoring === "outcome" ? 0.5 : Number.MIN_VALUE, ...edges);
  const heightOf = (edge = 0) => 50 - (44 * edge) / widest;
  return {
    points: sampled.map(({ x, lead }) => ({ x, lead: lead.map((edge) => heightOf(edge)) })),
    // Two seats share one line, which is the first seat's.
    blunders: blundered.map(({ x, seat, lead }) => ({
      x,
      y: heightOf(lead[lead.length > 2 ? seat : 0]),
    })),
  };
}

function Leads({ points, roster }: { points: Point[]; roster: Roster }) {
  const line = (seat: number) =>
    points.map(({ x, lead }) => `${x.toFixed(2)},${lead[seat]?.toFixed(1)}`).join(" ");
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      {roster.colours.length === 2 ? (
        <>
          {roster.colours.map((colour, seat) => (
            <svg key={seat} y={50 * seat} height="50" aria-hidden="true">
              <polygon
                points={`0,50 ${line(0)} 100,50`}
                transform={`translate(0 ${-50 * seat})`}
                fill={colour}
              />
            </svg>
          ))}
          <polyline points={line(0)} class="edge" />
        </>
      ) : (
        roster.colours.map((colour, seat) => (
          <polyline key={seat} points={line(seat)} stroke={colour} />
        ))
      )}
      <path d="M0 50H100" class="level" />
    </svg>
  );
}

/** Who is ahead, move by move. It is also the bar that scrubs. */
export function Graph(props: { replay: Replay; roster: Roster; playback: Playback }) {
  const { replay, roster, playback } = props;
  const { frame, last, scrub } = playback;
  const { drawn, picture } = useMemo(() => {
    const { points, blunders } = plotLeads(replay);
    const drawn = points.length > 1;
    const picture = (
      <>
        {drawn && <Leads points={points} roster={roster} />}
        {blunders.map(({ x, y }, index) => (
          <span key={index} class="blunder" style={{ left: `${x}%`, top: `${y}%` }} />
        ))}
      </>
    );
    return { drawn, picture };
  }, [replay, roster]);
  return (
    <div class={drawn ? "graph" : "graph bare"}>
      <div class="track">
        {drawn && <span class="label">Who is ahead</span>}
        {picture}
        <span class="cursor" style={{ width: `${(100 * frame) / Math.max(1, last)}%` }} />
      </div>
      <input
        type="range"
        aria-label="Move"
        min={0}
        max={last}
        value={frame}
        onInput={(event) => scrub(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
