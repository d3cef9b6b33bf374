import { useState } from "preact/hooks";
import type { Turn } from "../boards/common/board.ts";
import type { Replay } from "../data.ts";
import { type Choice, type PersonSeat, Unreachable } from "../sources/source.ts";

interface Failure {
  message: string;
  /** Given if the request may not have arrived. The host takes the same move twice as one. */
  retry?(): void;
}

/** What the person has entered for one turn. It stays until the host has taken the move. */
interface Entry {
  draft: string;
  typed: string;
  sending?: boolean;
  failure?: Failure;
}

const BLANK: Entry = { draft: "", typed: "" };

export type Player = NonNullable<ReturnType<typeof usePlayer>>;

/** A person's side of a match. Undefined for a spectator. */
export function usePlayer(replay: Replay, host: PersonSeat | undefined) {
  const number = replay.turn?.number;
  const [stored, setStored] = useState({ ...BLANK, number });
  const [remark, setRemark] = useState<Pick<Choice, "say" | "to">>({});
  if (!host) return;

  const entry: Entry = stored.number === number ? stored : BLANK;
  const enter = (change: Partial<Entry>) =>
    setStored((old) => ({ ...(old.number === number ? old : BLANK), ...change, number }));

  async function send(request: () => Promise<void>): Promise<void> {
    if (entry.sending) return;
    enter({ sending: true, failure: undefined });
    let failure: Failure | undefined;
    try {
      await request();
      setRemark({});
    } catch (error) {
      const retry = error instanceof Unreachable ? () => send(request) : undefined;
      failure = { message: (error as Error).message, retry };
    }
    // The next turn can open before the answer arrives.
    setStored((old) => (old.number === number ? { ...old, sending: false, failure } : old));
  }
  const play = (move: string) => send(() => host.play({ turn: number ?? 1, move, ...remark }));
  const turn: Turn | undefined = replay.turn && {
    ...replay.turn,
    draft: entry.draft,
    setDraft: (draft) => enter({ draft }),
    play,
  };
  const [reader] = replay.readers;
  return {
    // A finished match is shown whole, and then names its agents.
    seat:
      replay.readers.length === 1 && typeof reader === "number"
        ? reader
        : replay.agents.findIndex(({ name }) => name === "human"),
    turn,
    sending: entry.sending,
    failure: entry.failure,
    typed: entry.typed,
    setTyped: (typed: string) => enter({ typed }),
    remark,
    setRemark,
    resign: () => send(() => host.play({ turn: number ?? 1 })),
    rematch: () => send(host.rematch),
  };
}
