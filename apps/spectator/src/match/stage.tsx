import type { BoardProps } from "../boards/common/board.ts";
import { drawingOf } from "../boards/drawings.ts";
import { Name } from "./cast.tsx";
import { boardPropsOf, captionOf, imageAddress } from "./depict.ts";
import { type Showing, sightOf } from "./viewpoint.ts";
import { describeEnd } from "./words.ts";

interface Props extends Showing, Pick<BoardProps<unknown>, "turn" | "you"> {
  beat: number;
}

/** The board, with a line on what has just happened. */
export function Stage({ turn, you, beat, ...showing }: Props) {
  const { replay, cast, staged, viewpoint } = showing;
  const { frame, readers, scene } = staged;
  const drawing = drawingOf(replay.game);
  const { text, picture } = sightOf(staged, viewpoint);
  const seats = [...cast.names.keys()];
  const end = frame === replay.frames.length - 1 && describeEnd(replay, cast.names);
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
        {picture && <img src={imageAddress(picture)} alt="" />}
        <pre class={drawing || picture ? "unseen" : "plain"}>{text}</pre>
        {secrets.map((other) => (
          <div key={other} class="secret">
            <Name cast={cast} seat={other} />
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
