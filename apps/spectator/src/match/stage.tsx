import type { BoardProps } from "../boards/board.ts";
import { drawingOf } from "../boards/drawings.ts";
import { Name } from "./cast.tsx";
import { knownActs, type Showing, sightOf } from "./viewpoint.ts";
import { describeAct, describeEnd } from "./words.ts";

interface Props extends Showing {
  turn: BoardProps<unknown>["turn"];
  beat: number;
}

/** The board, with a line on what has just happened. */
export function Stage({ replay, cast, staged, viewpoint, turn, beat }: Props) {
  const { frame, readers, scene } = staged;
  const drawing = drawingOf(replay.game);
  const { seat, view, text, before, own } = sightOf(staged, viewpoint);
  const seats = [...cast.names.keys()];
  const acts = knownActs(replay, frame, viewpoint);
  const moves = acts.map((act) => describeAct(act, cast.names)).join(" ");
  const forfeited = acts.some(({ forfeit }) => forfeit);
  const caption = (!forfeited && drawing?.caption?.(view, cast.names)) || moves.trim();
  const end = frame === replay.frames.length - 1 && describeEnd(replay, cast.names);
  const secrets = !drawing && replay.hidden && viewpoint === "everything" ? seats : [];
  return (
    <section class="stage" aria-label="Board" data-frame={frame}>
      <div class="board" style={{ "--beat": `${beat}ms` }}>
        {drawing && (
          <drawing.Board
            // Only a new board plays its animations. With none to play, the old one is quicker.
            key={beat > 0 ? frame : "still"}
            view={view}
            before={before}
            seen={seats.map((other) => own(other, scene))}
            seenBefore={seats.map((other) => own(other, staged.before))}
            seat={seat}
            names={cast.names}
            acts={acts}
            turn={turn}
          />
        )}
        <pre class={drawing ? "unseen" : "plain"}>{text}</pre>
        {secrets.map((other) => (
          <div key={other} class="secret">
            <Name cast={cast} seat={other} />
            <pre class="plain">{scene.texts[readers.indexOf(other)]}</pre>
          </div>
        ))}
      </div>
      <div class="caption" aria-live="polite">
        <p>
          {caption || (frame === 0 && "The match begins.")} {end && <strong>{end}</strong>}
        </p>
        {acts
          .filter(({ say }) => say)
          .map(({ seat: speaker, say }) => (
            <p key={speaker} class={drawing?.speaks ? "unseen" : "remark"}>
              <Name cast={cast} seat={speaker} /> <q dir="auto">{say}</q>
            </p>
          ))}
      </div>
    </section>
  );
}
