import type { LiveMatch } from "./live-match.ts";

const RECENT = 100;

/** The matches in play, and the latest that ended. */
export class MatchList {
  private readonly matches = new Map<string, LiveMatch>();
  private readonly ended: string[] = [];
  private readonly listeners = new Set<(match: LiveMatch) => void>();

  get liveCount(): number {
    return this.matches.size - this.ended.length;
  }

  add(match: LiveMatch): void {
    if (this.matches.get(match.id) === match) return;
    this.matches.set(match.id, match);
    void match.ended.then(() => {
      this.ended.push(match.id);
      if (this.ended.length > RECENT) this.matches.delete(this.ended.shift() ?? "");
    });
    for (const listener of this.listeners) listener(match);
  }

  get(id: string): LiveMatch | undefined {
    return this.matches.get(id);
  }

  /** Oldest first. */
  all(): LiveMatch[] {
    return [...this.matches.values()];
  }

  /** Calls back with each match as it starts or is resumed. */
  listen(listener: (match: LiveMatch) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}
