// What a person can enter in any game: a remark, a typed move and a resignation.
import { useState } from "preact/hooks";
import type { Replay } from "../data.ts";
import type { Player } from "./player.ts";

const REMARK_LIMIT = 200;

interface RemarkProps {
  player: Player;
  talk: Replay["talk"];
  names: string[];
}

export function Remark({ player: { remark, setRemark, seat }, talk, names }: RemarkProps) {
  return (
    <div class="row">
      <input
        aria-label="A remark to send with your move"
        placeholder="Say something"
        maxLength={talk?.limit ?? REMARK_LIMIT}
        value={remark.say ?? ""}
        onInput={(event) => setRemark({ ...remark, say: event.currentTarget.value || undefined })}
      />
      {talk?.whispers && (
        <select
          aria-label="Who hears it"
          value={remark.to ?? ""}
          onChange={({ currentTarget: { value } }) =>
            setRemark({ ...remark, to: value ? Number(value) : undefined })
          }
        >
          <option value="">To all</option>
          {names.map(
            (name, other) =>
              other !== seat && (
                <option key={other} value={other}>
                  To {name}
                </option>
              ),
          )}
        </select>
      )}
    </div>
  );
}

/** The second click of a double click lands on whatever the first one put there. */
function onSingleClick(act: () => void) {
  return ({ detail }: MouseEvent) => detail < 2 && act();
}

export function TypeOrResign({ player, open }: { player: Player; open: boolean }) {
  const { typed, setTyped, turn } = player;
  const [resigning, setResigning] = useState(false);
  const playTyped = () => open && typed.trim() && turn?.play(typed);
  // No form: a chat host's sandbox forbids submitting one.
  return (
    <div class="row">
      {resigning ? (
        <button type="button" class="danger" onClick={onSingleClick(player.resign)}>
          Yes, resign the match
        </button>
      ) : (
        <>
          <input
            aria-label="Type a move"
            placeholder="Type a move"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && playTyped()}
          />
          <button type="button" disabled={!open} onClick={playTyped}>
            Send
          </button>
        </>
      )}
      <button key="resign" type="button" onClick={onSingleClick(() => setResigning(!resigning))}>
        {resigning ? "Play on" : "Resign"}
      </button>
    </div>
  );
}
