import { Name } from "./roster.tsx";
import "./remarks.css";
import { describeReach } from "./describe.ts";
import { knownActs, type Showing } from "./viewpoint.ts";

/** The inspector has the whole of a longer note. */
export const NOTE_SHOWN = 600;

/** What each seat said with its move, beside what it thought. */
export function Remarks({ replay, roster, snapshot, viewpoint }: Showing) {
  const acts = knownActs(replay, snapshot.frame, viewpoint).filter(({ say, note }) => say || note);
  return (
    <ul class="remarks" aria-label="Remarks and notes" aria-live="polite">
      {acts.map((act) => {
        const { seat, say, note } = act;
        const reach = describeReach(act, roster.names);
        return (
          <li key={seat} class="card" style={{ "--seat": roster.colours[seat] }}>
            <Name roster={roster} seat={seat} />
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
