import type { Plan } from "@tiltyard/store";
import type { Outcome, Stopped } from "../executors/executor.ts";
import {
  matchesOf,
  type PlayedMatch,
  type Round,
  type RoundResult,
  type RoundSource,
  type ScheduledMatch,
} from "../round.ts";

/** Plays matches for the runner, and records them. */
export interface Dispatcher {
  /** The match, if it was finished before. */
  stored(match: ScheduledMatch): PlayedMatch | undefined;
  /** Whether what is left of a round may start. "later" is asked again when a match ends. */
  admit(matches: readonly ScheduledMatch[]): "now" | "later" | Stopped;
  /** Never rejects. */
  play(match: ScheduledMatch, mayShowSeed: () => boolean): Promise<Outcome>;
  /** Leaves all that is in play unfinished. */
  interrupt(): void;
}

interface OpenRound extends RoundResult {
  seed: string;
  /** The matches that had no result when the round was taken, by rotation. */
  due: Map<number, ScheduledMatch>;
  left: number;
  later?: OpenRound;
}

class Runner {
  /** The rounds that were taken and not yet reported, linked in the order of the schedule. */
  private first?: OpenRound;
  private last?: OpenRound;
  /** Taken from the schedule, and waiting for room or for money. */
  private held?: OpenRound;
  /** How many rounds are left on each seed that has any. */
  private readonly sharers = new Map<string, number>();
  private playing = 0;
  private stopped?: Stopped;
  private decided = false;
  private wake = () => {};

  constructor(
    private readonly plan: Plan,
    private readonly source: RoundSource,
    private readonly dispatcher: Dispatcher,
  ) {}

  async run(): Promise<Stopped | undefined> {
    try {
      for (;;) {
        this.report();
        if (this.start()) continue;
        if (this.playing === 0) return this.decided ? undefined : this.stopped;
        await this.change();
      }
    } finally {
      if (this.playing > 0) this.dispatcher.interrupt();
      while (this.playing > 0) await this.change();
    }
  }

  private change(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }

  private report(): void {
    while (this.first?.left === 0 && !this.decided) {
      const { round, matches, absent, later } = this.first;
      // Left linked, one round that has aged would keep all the later ones from being collected.
      this.first.later = undefined;
      this.first = later;
      const played = absent ? matches.filter(Boolean) : matches;
      this.decided = this.source.report({ round, matches: played, absent }) === "stop";
      if (this.decided) this.dispatcher.interrupt();
    }
  }

  /** Starts the next round if it can. */
  private start(): boolean {
    if (this.stopped || this.decided) return false;
    const open = this.held ?? this.take(this.source.next());
    if (!open) return false;
    const admission = open.left === 0 ? "now" : this.dispatcher.admit([...open.due.values()]);
    this.held = admission === "now" ? undefined : open;
    if (typeof admission === "object") this.stopped = admission;
    if (this.held) return false;
    if (open.left === 0) this.finish(open);
    const mayShowSeed = () => !this.sharers.has(open.seed);
    for (const [rotation, match] of open.due) {
      this.playing++;
      this.dispatcher
        .play(match, mayShowSeed)
        .then((outcome) => this.onOutcome(open, rotation, outcome));
    }
    return true;
  }

  private take(round: Round | undefined): OpenRound | undefined {
    if (!round) return;
    const open: OpenRound = { round, matches: [], seed: "", due: new Map(), left: 0 };
    for (const [rotation, match] of matchesOf(this.plan, round).entries()) {
      const stored = this.dispatcher.stored(match);
      if (stored) open.matches[rotation] = stored;
      else open.due.set(rotation, match);
      open.seed = match.seed;
    }
    open.left = open.due.size;
    if (!this.sharers.has(open.seed)) this.sharers.set(open.seed, round.sharers);
    if (this.first && this.last) this.last.later = open;
    this.first ??= open;
    this.last = open;
    return open;
  }

  private onOutcome(open: OpenRound, rotation: number, outcome: Outcome): void {
    this.playing--;
    this.wake();
    if ("stopped" in outcome) {
      this.stopped ??= outcome.stopped;
      return;
    }
    if ("absent" in outcome) open.absent = outcome.absent;
    else open.matches[rotation] = outcome;
    open.left--;
    if (open.left === 0) this.finish(open);
  }

  private finish({ seed }: OpenRound): void {
    const left = (this.sharers.get(seed) ?? 1) - 1;
    if (left > 0) this.sharers.set(seed, left);
    else this.sharers.delete(seed);
  }
}

/**
 * Plays a schedule to its end, or says why it was cut short. Once a match is left unfinished no
 * round starts, but those in play continue: they have been paid for in part.
 */
export function playRounds(
  plan: Plan,
  source: RoundSource,
  dispatcher: Dispatcher,
): Promise<Stopped | undefined> {
  return new Runner(plan, source, dispatcher).run();
}
