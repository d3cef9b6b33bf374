import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Act } from "../data.ts";
import { Icon } from "../icons.tsx";
import { Dot, type Roster } from "./roster.tsx";
import "./moves.css";
import { FAULTS, numberOf } from "./describe.ts";
import { layOutRows, type Row, type Rows } from "./rows.ts";
import { refusalsIn } from "./usage.ts";
import { knownActs, type Showing } from "./viewpoint.ts";

/** Pixels drawn beyond each edge, so that scrolling shows no gap. */
const SPARE = 100;

function Move({ act, roster, alone }: { act: Act; roster: Roster; alone: boolean }) {
  const { seat, move, say, forfeit, grade } = act;
  const refused = refusalsIn(act);
  return (
    <span class="move" title={roster.names[seat]}>
      <Dot roster={roster} seat={seat} />
      <bdi>{forfeit ? FAULTS[forfeit.reason] : (move ?? <i class="faint">secret</i>)}</bdi>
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
      <bdi class={alone ? "mover" : "unseen"}>{roster.names[seat]}</bdi>
    </span>
  );
}

/**
 * Gives the rows to draw. When the frame changes to one out of sight, the list scrolls to
 * it. That is worked out and not measured, so that a seek is drawn and laid out only once.
 */
function useRowsInSight(frame: number, { rows, rowOf, height: whole }: Rows) {
  const list = useRef<HTMLElement>(null);
  const top = useRef(0);
  const [height, setHeight] = useState(0);
  const [, redraw] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setHeight(entry?.contentRect.height ?? 0));
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);

  const row = rowOf[frame] ?? { top: 0, height: 0 };
  const followed = useMemo(() => {
    const centred = row.top + row.height / 2 - height / 2;
    if (Math.abs(top.current - centred) > height / 2 - row.height) {
      top.current = Math.max(0, Math.min(centred, whole - height));
    }
    return top.current;
  }, [frame, row.top, height]);
  useLayoutEffect(() => {
    if (height > 0) list.current?.scrollTo(0, followed);
  }, [followed, frame, height]);

  const firstBelow = (edge: number) => rows.findIndex((one) => one.top + one.height > edge);
  const first = firstBelow(top.current - SPARE);
  const end = firstBelow(top.current + height + SPARE);
  function onScroll(): void {
    top.current = list.current?.scrollTop ?? 0;
    if (firstBelow(top.current - SPARE) !== first) redraw((times) => times + 1);
  }
  return { list, onScroll, drawn: rows.slice(first, end < 0 ? undefined : end + 1) };
}

type Props = Showing & { seek(frame: number): void };

function Frames({ row, replay, roster, snapshot, viewpoint, seek }: Props & { row: Row }) {
  return row.frames.map((frame, place) => {
    const acts = knownActs(replay, frame, viewpoint);
    const current = frame === snapshot.frame;
    // A live feed leaves secret acts out. In a whole log, only a declared draw has none.
    const unshown = replay.record && replay.frames[frame]?.acts.length === 0 ? "Draw" : "secret";
    const numbered = replay.frames[frame]?.number !== undefined;
    return (
      <button
        key={place}
        type="button"
        class={numbered ? "half" : undefined}
        aria-current={current ? "step" : undefined}
        // The arrow keys walk the list, so it is one stop for Tab.
        tabIndex={current ? 0 : -1}
        onClick={() => seek(frame)}
      >
        <span class={place === 0 ? "number" : "unseen"}>{numberOf(replay, frame)}</span>
        <span class="acts">
          {acts.length === 0 && <i class="faint">{frame === 0 ? "Start" : unshown}</i>}
          {acts.map((act, order) => (
            <Move key={order} act={act} roster={roster} alone={acts.length === 1 && !numbered} />
          ))}
        </span>
      </button>
    );
  });
}

export function Moves(props: Props) {
  const { replay, snapshot, viewpoint } = props;
  const rows = useMemo(() => layOutRows(replay, viewpoint), [replay, viewpoint]);
  const { list, onScroll, drawn } = useRowsInSight(snapshot.frame, rows);
  return (
    <nav class="moves" aria-label="Moves" ref={list} onScroll={onScroll}>
      <ol style={{ height: `${rows.height}px`, paddingTop: `${drawn[0]?.top ?? 0}px` }}>
        {drawn.map((row, offset) => (
          // A far seek rewrites the rows that there are, which is quicker than making new ones.
          <li key={offset} style={{ height: `${row.height}px` }}>
            {row.heading ? <h3>{row.heading}</h3> : <Frames {...props} row={row} />}
          </li>
        ))}
      </ol>
    </nav>
  );
}
