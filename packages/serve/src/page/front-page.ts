import { cached } from "@tiltyard/engine";
import type { Home } from "@tiltyard/review";
import type { Topic } from "./streams.ts";

/** How often the front page is brought up to date. */
const REFRESH_MS = 1000;
const LONG_LIST = 5000;

const written = new WeakMap<object, string>();

/** A run's list of matches can be megabytes, and is the same object for as long as it is unchanged. */
function jsonOf(part: object | string): string {
  if (typeof part === "string") return JSON.stringify(part);
  return cached(written, part, () => JSON.stringify(part));
}

/** The front page as a stream of the parts that have changed. All who watch share one making of it. */
export class FrontPage {
  private latest?: { made: number; home: Promise<Home> };

  constructor(private readonly make: () => Promise<Home>) {}

  /** Has the next reader get a new one. */
  forget(): void {
    this.latest = undefined;
  }

  topic(): Topic {
    const sent = new Map<string, string>();
    let again = () => {};
    return {
      watch(changed) {
        const timer = setInterval(changed, REFRESH_MS);
        again = changed;
        return () => clearInterval(timer);
      },
      next: async () => {
        const home = await this.current();
        // A long list follows in an event of its own, so that the standings do not wait for it.
        const later = sent.size === 0 && (home.finished?.rows.length ?? 0) > LONG_LIST;
        if (later) setTimeout(again);
        const due = later ? { ...home, finished: undefined } : home;
        const fields: string[] = [];
        for (const [name, part] of Object.entries(due)) {
          const json = part === undefined ? undefined : jsonOf(part);
          if (json === undefined || sent.get(name) === json) continue;
          sent.set(name, json);
          fields.push(`"${name}":${json}`);
        }
        return { json: fields.length > 0 ? `{${fields.join()}}` : undefined };
      },
    };
  }

  private current(): Promise<Home> {
    // A timer that fires a little early must not be handed what it was sent last time.
    if (!this.latest || Date.now() - this.latest.made >= REFRESH_MS * 0.9) {
      this.latest = { made: Date.now(), home: this.make() };
    }
    return this.latest.home;
  }
}
