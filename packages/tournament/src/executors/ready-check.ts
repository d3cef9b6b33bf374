import type { Agent, ScheduledMatchmaker } from "@tiltyard/host";
import { type Outcome, type Stopped, stoppedBy } from "./executor.ts";

/** An absence fires no event, so the check also runs this often, in milliseconds. */
const INTERVAL = 500;

interface Entrant {
  agent: Agent;
  /** All that it is entered under. */
  names: string[];
  /** Its matches that have not begun, in the order of the schedule. */
  due: Set<Due>;
  played: number;
  busy: boolean;
  /** When it was first needed, or its last match ended. */
  since: number;
}

interface Due {
  entrants: Entrant[];
  begin(): void;
  settle(outcome: Outcome): void;
}

interface Settings {
  /** Seconds of silence after which an agent is absent, once nothing can be played without it. */
  wait: number;
  /** Whether rounds that the schedule has yet to give may seat the agent. */
  mayPlay(agent: string): boolean;
  notify?(message: string): void;
}

/**
 * Starts each match of outside agents once all of them are there and free, so that nobody's clock
 * runs while they are away. The matches of those who stay away are skipped.
 */
export class ReadyCheck {
  /** By spec, since one token plays one match at a time, whatever names it is entered under. */
  private readonly entrants = new Map<string, Entrant>();
  private readonly timer = setInterval(() => this.check(), INTERVAL);
  private readonly unlisten: () => void;
  private soon?: NodeJS.Immediate;
  private stopped?: Stopped;
  private awaited = "";

  constructor(
    private readonly matchmaker: ScheduledMatchmaker,
    agents: readonly Agent[],
    private readonly settings: Settings,
  ) {
    for (const agent of agents) {
      const names = [...(this.entrants.get(agent.spec)?.names ?? []), agent.name];
      const fresh = { due: new Set<Due>(), played: 0, busy: false, since: Date.now() };
      this.entrants.set(agent.spec, { agent, names, ...fresh });
    }
    this.unlisten = matchmaker.listen(() => this.checkSoon());
  }

  /** Calls `play` when the match's outside agents are all waiting for it. */
  whenReady(seated: readonly Agent[], play: () => Promise<Outcome>): Promise<Outcome> {
    if (this.stopped) return Promise.resolve({ stopped: this.stopped });
    const specs = new Set(seated.map(({ spec }) => spec));
    const entrants = [...specs].flatMap((spec) => this.entrants.get(spec) ?? []);
    return new Promise((settle) => {
      const begin = () => this.hold(entrants, play).then(settle);
      const due = { entrants, begin, settle };
      for (const entrant of entrants) entrant.due.add(due);
      this.checkSoon();
    });
  }

  /** Gives up the matches that have not begun. */
  stop(stopped: Stopped): void {
    this.stopped ??= stopped;
    clearInterval(this.timer);
    this.unlisten();
    for (const { due } of this.entrants.values()) {
      for (const match of due) this.take(match).settle({ stopped });
    }
  }

  private async hold(entrants: Entrant[], play: () => Promise<Outcome>): Promise<Outcome> {
    for (const entrant of entrants) entrant.busy = true;
    const outcome = await play().catch((error): Outcome => ({ stopped: stoppedBy(error) }));
    if ("stopped" in outcome) this.stop(outcome.stopped);
    for (const entrant of entrants) {
      Object.assign(entrant, { busy: false, played: entrant.played + 1, since: Date.now() });
    }
    this.checkSoon();
    return outcome;
  }

  private take(match: Due): Due {
    for (const { due } of match.entrants) due.delete(match);
    return match;
  }

  private checkSoon(): void {
    this.soon ??= setImmediate(() => {
      this.soon = undefined;
      this.check();
    });
  }

  private check(): void {
    if (this.stopped) return;
    const all = [...this.entrants.values()].sort((one, other) => one.played - other.played);
    const waiting = new Set(all.filter(({ agent }) => this.matchmaker.isWaiting(agent)));
    const isFree = (entrant: Entrant) => waiting.has(entrant) && !entrant.busy;
    for (const entrant of waiting) {
      for (const match of entrant.due) {
        if (entrant.busy) break;
        if (match.entrants.every(isFree)) this.take(match).begin();
      }
    }
    for (const { agent, names, due, busy } of all) {
      if (due.size > 0 || busy || names.some(this.settings.mayPlay)) continue;
      this.matchmaker.dismiss(agent);
    }
    if (all.some(({ busy }) => busy)) return;
    this.awaitOrSkip(all.filter((entrant) => entrant.due.size > 0 && !waiting.has(entrant)));
  }

  /** With nothing in play, all that is left needs one of the missing. */
  private awaitOrSkip(missing: Entrant[]): void {
    const { wait, notify } = this.settings;
    const silences = missing.map(
      ({ agent, since }) => Date.now() - Math.max(since, this.matchmaker.lastHeard(agent) ?? 0),
    );
    const silence = Math.min(...silences);
    const names = missing.map(({ agent }) => agent.name).sort();
    if (silence >= wait * 1000) {
      for (const match of missing.flatMap(({ due }) => [...due])) {
        const away = match.entrants.filter((entrant) => missing.includes(entrant));
        this.take(match).settle({ absent: away.flatMap((entrant) => entrant.names) });
      }
    } else if (silence > 2 * INTERVAL && this.awaited !== names.join()) {
      this.awaited = names.join();
      notify?.(`Waiting up to ${Math.ceil(wait - silence / 1000)} s for ${names.join(", ")}.`);
    }
  }
}
