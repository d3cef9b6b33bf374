import { useState } from "preact/hooks";
import type { Replay } from "../data.ts";
import type { Choice } from "../sources/source.ts";
import "./your-turn.css";

/** A person's side of a match: what they have typed, and what became of their last choice. */
export function usePlayer(replay: Replay, send: ((choice: Choice) => Promise<void>) | undefined) {
  const [say, setSay] = useState("");
  const [refusal, setRefusal] = useState<string>();
  const [sending, setSending] = useState(false);
  if (!send || replay.status !== "live") return;
  const choose = async (move?: string) => {
    if (sending) return;
    setSending(true);
    setRefusal(undefined);
    try {
      await send({ turn: replay.turn?.number ?? 1, move, say: say || undefined });
      setSay("");
    } catch (error) {
      setRefusal(error instanceof Error ? error.message : String(error));
    }
    setSending(false);
  };
  return { say, setSay, limit: replay.talk?.limit ?? 200, refusal, choose };
}

/** Moves that start with one word share a line under it. Those of a single word come first. */
function grouped(legal: readonly string[]): [verb: string, moves: string[]][] {
  const groups = new Map<string, string[]>([["", []]]);
  for (const move of legal) {
    const verb = move.slice(0, move.indexOf(" ") + 1);
    groups.set(verb, [...(groups.get(verb) ?? []), move]);
  }
  return [...groups].filter(([, moves]) => moves.length > 0);
}

interface Props {
  player: NonNullable<ReturnType<typeof usePlayer>>;
  /** Absent while it is another's turn, or while the board shows the past. */
  legal?: readonly string[];
  behind: boolean;
}

export function YourTurn({ player, legal, behind }: Props) {
  const { say, setSay, limit, refusal, choose } = player;
  const [typed, setTyped] = useState("");
  const [resigning, setResigning] = useState(false);
  const playTyped = () => {
    if (!legal || !typed.trim()) return;
    void choose(typed);
    setTyped("");
  };
  const waiting = behind ? "The board shows an earlier move" : "Waiting for your opponent…";
  return (
    <section class={legal ? "your-turn card open" : "your-turn card"} aria-label="Your seat">
      <h2 aria-live="polite">{legal ? "Your move" : waiting}</h2>
      <div class="legal">
        {grouped(legal ?? []).map(([verb, moves]) => (
          <p key={verb}>
            {verb && <span class="faint">{verb}</span>}
            {moves.map((move) => (
              <button key={move} type="button" aria-label={move} onClick={() => choose(move)}>
                {move.slice(verb.length)}
              </button>
            ))}
          </p>
        ))}
      </div>
      {refusal && (
        <p class="refused" role="alert">
          {refusal}
        </p>
      )}
      <input
        aria-label="A remark to send with your move"
        placeholder="Say something with your move"
        maxLength={limit}
        value={say}
        onInput={(event) => setSay(event.currentTarget.value)}
      />
      {/* No form: a chat host's sandbox forbids submitting one. */}
      <div class="row">
        <input
          aria-label="Type a move"
          placeholder="Or type a move"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && playTyped()}
        />
        <button type="button" disabled={!legal} onClick={playTyped}>
          Send
        </button>
        <button
          type="button"
          onClick={() => (resigning ? choose() : setResigning(true))}
          onBlur={() => setResigning(false)}
        >
          {resigning ? "Really resign?" : "Resign"}
        </button>
      </div>
    </section>
  );
}
