import { Name } from "./cast.tsx";
import "./remarks.css";
import { knownActs, type Showing } from "./viewpoint.ts";
import { describeReach } from "./words.ts";

/** The inspector has the whole of a longer note. */
export const NOTE_SHOWN = 600;

/** What each seat said with its move, beside what it thought. */
export function Remarks({ replay, cast, staged, viewpoint }: Showing) {
  const acts = knownActs(replay, staged.frame, viewpoint).filter(({ say, note }) => say || note);
  return (
    <ul class="remarks" aria-label="Remarks and notes" aria-live="polite">
      {acts.map((act) => {
        const { seat, say, note } = act;
        const reach = describeReach(act, cast.names);
        return (
          <li key={seat} class="card" style={{ "--seat": cast.colours[seat] }}>
            <Name cast={cast} seat={seat} />
            {say && (
              <p class={reach ? "said private" : "said"}>
                <small>{reach ?? "says"}</small> <q dir="auto">{say}</q>
              </p>
            )}
            {note && (
              <p class="thought">
                <small>thinks</small>{" "}
                <bdi>{note.length > NOTE_SHOWN ? `${note.slice(0, NOTE_SHOWN)}…` : note}</bdi>
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}
