import type { BoardProps } from "../boards/common/board.ts";
import { drawingOf } from "../boards/drawings.ts";
import { svgDataUrl } from "../data-url.ts";
import { boardPropsOf, captionOf } from "./board-props.ts";
import { describeEnd } from "./describe.ts";
import { Name } from "./roster.tsx";
import { type Showing, visibleFrom } from "./viewpoint.ts";

interface Props extends Showing, Pick<BoardProps<unknown>, "turn" | "you"> {
  beat: number;
}

/** The board, with a line on what has just happened. */
export function Stage({ turn, you, beat, ...showing }: Props) {
  const { replay, roster, snapshot, viewpoint } = showing;
  const { frame, readers, scene } = snapshot;
  const drawing = drawingOf(replay.game);
  const { text, picture } = visibleFrom(snapshot, viewpoint);
  const seats = [...roster.names.keys()];
  const end = frame === replay.frames.length - 1 && describeEnd(replay, roster.names);
  // Roles are shown on the seats' cards.
  const listsSecrets = !drawing && replay.hidden && !(picture && replay.result?.roles);
  const secrets = listsSecrets && viewpoint === "everything" ? seats : [];
  return (
    <section class="stage" aria-label="Board" data-frame={frame}>
      <div class="board" style={{ "--beat": `${beat}ms` }}>
        {drawing && (
          <drawing.Board
            // Only a new board plays its animations. With none to play, the old one is quicker.
            key={beat > 0 ? frame : "still"}
            {...boardPropsOf(showing)}
            turn={turn}
            you={you}
          />
        )}
        {picture && <img src={svgDataUrl(picture)} alt="" />}
        <pre class={drawing || picture ? "unseen" : "plain"}>{text}</pre>
        {secrets.map((other) => (
          <div key={other} class="secret">
            <Name roster={roster} seat={other} />
            <pre class="plain">{scene.texts[readers.indexOf(other)]}</pre>
          </div>
        ))}
      </div>
      <div class="caption" aria-live="polite">
        <p>
          {captionOf(showing)} {end && <strong>{end}</strong>}
        </p>
      </div>
    </section>
  );
}
