import type { Home, Replay } from "../data.ts";

export interface Listener<Update> {
  update(update: Update): void;
  /** Says what is wrong, or with undefined that all is well again. */
  onFailure(message: string | undefined): void;
}

/** A person's choice in a turn. With no move, they resign. */
export interface Choice {
  turn: number;
  move?: string;
  say?: string;
  /** The seat that alone hears `say`. */
  to?: number;
}

/** A request got no answer, so it may or may not have arrived. */
export class Unreachable extends Error {}

/** What a person can ask of the host. Each rejects with the reason if it is refused. */
export interface PersonSeat {
  play(choice: Choice): Promise<void>;
  /** Starts the same game again, and goes to it. */
  rematch(): Promise<void>;
}

/** Where the page gets its data. Each `follow` returns the function that ends it. */
export interface Source {
  followHome?(listener: Listener<Partial<Home>>): () => void;
  /** `key` makes the reader a player, with that seat's view. */
  followMatch(id: string, key: string | undefined, listener: Listener<Replay>): () => void;
  /** The key to the seat that the reader holds in a live match, if any. */
  storedKey?(id: string): string | undefined;
  seat?(id: string, key: string): PersonSeat;
  /** The matches that can be opened, where not all can. */
  held?: ReadonlySet<string>;
}

/** Reads one of the blocks of data that the host put in the page. */
export function readBlock<Data>(name: string): Data | undefined {
  const text = document.getElementById(name)?.textContent;
  return text ? JSON.parse(text) : undefined;
}
