import type { BoardProps } from "../boards/common/board.ts";
import { drawingOf } from "../boards/drawings.ts";
import { Name } from "./cast.tsx";
import { knownActs, type Showing, sightOf } from "./viewpoint.ts";
import { describeAct, describeEnd, withNames } from "./words.ts";

interface Props extends Showing, Pick<BoardProps<unknown>, "turn" | "you"> {
  beat: number;
}

/** As an image, a game's SVG runs no script and loads nothing. */
function imageAddress(svg: string): string {
  // encodeURIComponent throws on half a surrogate pair, and decoding bytes replaces it.
  const wellFormed = new TextDecoder().decode(new TextEncoder().encode(svg.trim()));
  return `data:image/svg+xml,${encodeURIComponent(wellFormed)}`;
}

/** The board, with a line on what has just happened. */
export function Stage({ replay, cast, staged, viewpoint, turn, you, beat }: Props) {
  const { frame, readers, scene } = staged;
  const drawing = drawingOf(replay.game);
  const { seat, view, text, picture, narration, before, own } = sightOf(staged, viewpoint);
  const seats = [...cast.names.keys()];
  const acts = knownActs(replay, frame, viewpoint);
  const moves = acts.map((act) => describeAct(act, cast.names)).join(" ");
  const forfeited = acts.some(({ forfeit }) => forfeit);
  const drawn = !forfeited && drawing?.caption?.(view, cast.names);
  const caption = drawn || withNames(narration ?? "", cast.names) || moves.trim();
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
            view={view}
            before={before}
            seen={seats.map((other) => own(other, scene))}
            seenBefore={seats.map((other) => own(other, staged.before))}
            seat={seat}
            names={cast.names}
            acts={acts}
            glossary={replay.glossary}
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
          {caption || (frame === 0 && "The match begins.")} {end && <strong>{end}</strong>}
        </p>
      </div>
    </section>
  );
}
