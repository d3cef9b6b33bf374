import { useEffect, useState } from "preact/hooks";
import type { Replay } from "../data.ts";
import { Remark, TypeOrResign } from "./entries.tsx";
import { controlsOf } from "./games.ts";
import type { Player } from "./player.ts";
import "./your-turn.css";

/** After this long, a person is told how to get an assistant to move. */
const PATIENCE_MS = 15_000;

/** What stands between a person and their open turn, and the button that removes it. */
export interface CatchUp {
  text: string;
  go(): void;
}

interface Props {
  replay: Replay;
  player: Player;
  view: unknown;
  names: string[];
  colours: string[];
  /** Whether the board shows the open turn. */
  open: boolean;
  catchUp?: CatchUp;
}

function Failure({ player: { failure } }: { player: Player }) {
  if (!failure) return null;
  return (
    <p class="refused" role="alert">
      {failure.message}{" "}
      {failure.retry && (
        <button type="button" onClick={failure.retry}>
          Send again
        </button>
      )}
    </p>
  );
}

/** An assistant in a chat stops when its reply ends, and hears of a rematch only when it asks. */
function Reminder({ id }: { id: string }) {
  const [due, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setDue, PATIENCE_MS, true);
    return () => clearTimeout(timer);
  }, []);
  if (!due) return null;
  return <p class="effect">If your assistant has stopped, ask it to play Tiltyard match {id}.</p>;
}

function outcomeOf({ result }: Replay, seat: number): string {
  if (!result) return "The match was stopped, and counts against nobody";
  if (result.winners.length === 0) return "The match is over";
  return result.winners.includes(seat) ? "You win!" : "You lose";
}

/** The result is not given away while the board is still on its way there. */
function Outcome({ replay, player, catchUp }: Props) {
  return (
    <section class="your-turn card" aria-label="Your seat">
      <h2>{catchUp ? "The match is over" : outcomeOf(replay, player.seat)}</h2>
      {replay.stopped?.cause === "interrupted" ? (
        <p class="effect">Your assistant has quit, and its arena has closed.</p>
      ) : (
        <button type="button" class="primary" onClick={player.rematch}>
          Rematch
        </button>
      )}
      <Failure player={player} />
    </section>
  );
}

function headingOf({ turn, sending }: Player, seats: number): string {
  if (sending) return "Sending…";
  if (turn) return "Your move";
  return seats > 2 ? "Waiting for the others…" : "Waiting for your opponent…";
}

export function YourTurn(props: Props) {
  const { replay, player, view, names, colours, open, catchUp } = props;
  if (replay.status !== "live") return <Outcome {...props} />;
  const { turn, seat } = player;
  const { introduction, isOut, Controls } = controlsOf(replay.game);
  const own = replay.frames.flatMap(({ acts }) => acts.filter((act) => act.seat === seat));
  if (own.some(({ forfeit }) => forfeit)) {
    return <p class="your-turn card">You have resigned, and the others play on.</p>;
  }
  if (!turn && isOut?.(view, seat)) {
    return <p class="your-turn card">You are out, but you still win if your team does.</p>;
  }
  return (
    <section class={turn ? "your-turn card open" : "your-turn card"} aria-label="Your seat">
      <div class="row heading">
        <h2 aria-live="polite">{headingOf(player, names.length)}</h2>
        <small class="name">
          <span class="dot" style={{ background: colours[seat] }} />
          {names[seat] === "human" ? "You" : `You are ${names[seat]}`}
        </small>
      </div>
      {own.length === 0 && introduction && (
        <ol class="introduction">
          {introduction.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ol>
      )}
      {turn && catchUp && (
        <button type="button" class="primary" onClick={catchUp.go}>
          {catchUp.text}
        </button>
      )}
      {turn && open && (
        <Controls view={view} turn={turn} seat={seat} names={names} glossary={replay.glossary} />
      )}
      {!turn && <Reminder key={replay.frames.length} id={replay.id} />}
      <Failure player={player} />
      <Remark player={player} talk={replay.talk} names={names} />
      <TypeOrResign player={player} open={open} />
    </section>
  );
}
