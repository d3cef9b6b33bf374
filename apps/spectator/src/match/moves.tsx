import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Act, Replay } from "../data.ts";
import { Icon } from "../icons.tsx";
import { range } from "../lists.ts";
import { type Cast, Dot } from "./cast.tsx";
import "./moves.css";
import { refusalsIn } from "./usage.ts";
import { knownActs, type Showing } from "./viewpoint.ts";
import { FAULTS } from "./words.ts";

/** Rows drawn beyond each edge, so that scrolling shows no gap. */
const SPARE = 3;

/** Rows have one height, so that only those in sight need be drawn. Two moves share a line. */
function rowHeight({ frames }: Replay): number {
  const most = frames.reduce((most, { acts }) => Math.max(most, acts.length), 1);
  return 12 + 20 * Math.ceil(most / 2);
}

function Move({ act, cast, alone }: { act: Act; cast: Cast; alone: boolean }) {
  const { seat, move, say, forfeit, grade } = act;
  const refused = refusalsIn(act);
  return (
    <span class="move" title={cast.names[seat]}>
      <Dot cast={cast} seat={seat} />
      <bdi>{forfeit ? FAULTS[forfeit.reason] : (move ?? "···")}</bdi>
      {grade?.blunder && (
        <b class="bad" title="Blunder">
          ??
        </b>
      )}
      {refused > 0 && (
        <b class="warn" title="Refused attempts">
          ✕{refused}
        </b>
      )}
      {say && <Icon name="remark" />}
      <bdi class={alone ? "mover" : "unseen"}>{cast.names[seat]}</bdi>
    </span>
  );
}

/**
 * Gives the range of rows to draw. When the frame changes to one out of sight, the list scrolls to
 * it. That is worked out and not measured, so that a seek is drawn and laid out only once.
 */
function useRowsInSight(frame: number, rows: number, row: number) {
  const list = useRef<HTMLElement>(null);
  const top = useRef(0);
  const [height, setHeight] = useState(0);
  const [, redraw] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setHeight(entry?.contentRect.height ?? 0));
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);

  const followed = useMemo(() => {
    const centred = (frame + 0.5) * row - height / 2;
    if (Math.abs(top.current - centred) > height / 2 - row) {
      top.current = Math.max(0, Math.min(centred, rows * row - height));
    }
    return top.current;
  }, [frame, row, height]);
  useLayoutEffect(() => {
    if (height > 0) list.current?.scrollTo(0, followed);
  }, [followed, frame, height]);

  const firstAt = (scrolled: number) => Math.max(0, Math.floor(scrolled / row) - SPARE);
  const first = firstAt(top.current);
  function onScroll(): void {
    top.current = list.current?.scrollTop ?? 0;
    if (firstAt(top.current) !== first) redraw((times) => times + 1);
  }
  const drawn = Math.min(Math.ceil(height / row) + 2 * SPARE, rows - first);
  return { list, onScroll, first, drawn };
}

export function Moves(props: Showing & { seek(frame: number): void }) {
  const { replay, cast, staged, viewpoint, seek } = props;
  const rows = replay.frames.length;
  const row = useMemo(() => rowHeight(replay), [replay]);
  const { list, onScroll, first, drawn } = useRowsInSight(staged.frame, rows, row);
  return (
    <nav class="moves" aria-label="Moves" ref={list} onScroll={onScroll}>
      <ol style={{ height: `${rows * row}px`, paddingTop: `${first * row}px` }}>
        {range(drawn).map((offset) => {
          const index = first + offset;
          const acts = knownActs(replay, index, viewpoint);
          const current = index === staged.frame;
          return (
            // A far seek rewrites the rows that there are, which is quicker than making new ones.
            <li key={offset} class={index % 2 ? "odd" : undefined} style={{ height: `${row}px` }}>
              <button
                type="button"
                aria-current={current ? "step" : undefined}
                // The arrow keys walk the list, so it is one stop for Tab.
                tabIndex={current ? 0 : -1}
                onClick={() => seek(index)}
              >
                <span class="number">{index}</span>
                <span class="acts">
                  {acts.length === 0 && <span class="faint">{index === 0 ? "Start" : "···"}</span>}
                  {acts.map((act, order) => (
                    <Move key={order} act={act} cast={cast} alone={acts.length === 1} />
                  ))}
                </span>
              </button>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}
