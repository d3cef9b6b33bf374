import { availableParallelism } from "node:os";
import { isRemote } from "@tiltyard/engine";
import {
  type Agent,
  isModel,
  type LiveMatch,
  openMatch,
  playLive,
  providerLimit,
  type Resources,
} from "@tiltyard/host";
import { type RunWriter, readLog, summarize } from "@tiltyard/store";
import pLimit from "p-limit";
import type { RoundSource, ScheduledMatch } from "../round.ts";
import { standingsText } from "../standings/layout.ts";
import { publicStandings } from "../standings/public.ts";
import { briefStandings } from "../standings/reply.ts";
import type { Standings } from "../standings/standings.ts";
import { BulkExecutor } from "./bulk-executor.ts";
import { type Executor, INTERRUPTED, type Outcome } from "./executor.ts";
import type { Lineup, MatchKind } from "./lineup.ts";
import { ReadyCheck } from "./ready-check.ts";

export interface LocalOptions {
  /** Threads for the matches between bots. */
  jobs?: number;
  /** Other matches in play at once. By default, as many as their providers take. */
  concurrency?: number;
  /** Seconds to wait for outside agents, once nothing can be played without them. */
  wait?: number;
}

export interface LocalHooks {
  /** @internal Sees each match that is played live, before any agent moves. */
  onMatch?(match: LiveMatch): void;
}

/** A program mostly waits for a model of its own, so even a small machine runs a few. */
const MIN_PROGRAMS = 4;

/** Outside agents come when they like, so all their matches are kept ready. */
const OUTSIDE_CAPACITY = 200_000;
/** In seconds. Between these, outside agents are waited for as long as they have for a turn. */
const WAIT = { least: 30, most: 300 };

/**
 * Every agent plays about as often, so the slowest provider sets the pace. More matches would only
 * wait half played.
 */
function providerCapacity(agents: readonly Agent[]): number {
  const limits = agents.filter(isModel).map(providerLimit);
  const providers = new Set(limits.map(({ provider }) => provider));
  return providers.size * Math.min(...limits.map(({ concurrency }) => concurrency));
}

/** Plays a run's matches on this machine. */
export class LocalExecutor implements Executor {
  private readonly bots: BulkExecutor;
  private readonly capacities: Record<Exclude<MatchKind, "bots">, number>;
  private readonly oneAtATime = pLimit(1);
  private readyCheck?: ReadyCheck;

  constructor(
    private readonly lineup: Lineup,
    private readonly writer: RunWriter,
    private readonly standings: () => Standings,
    private readonly resources: Resources,
    private readonly options: LocalOptions & LocalHooks,
  ) {
    const cores = availableParallelism();
    this.bots = new BulkExecutor(lineup, writer, Math.min(options.jobs ?? cores, cores));
    this.capacities = {
      models: options.concurrency ?? providerCapacity(lineup.agents),
      programs: options.concurrency ?? Math.max(MIN_PROGRAMS, cores),
      people: 1,
      outside: OUTSIDE_CAPACITY,
    };
    resources.signal?.addEventListener("abort", () => this.close());
  }

  /** Listens for outside agents, if the run has any. */
  async open(source: RoundSource): Promise<void> {
    const { games, clock } = this.lineup;
    const agents = this.lineup.agents.filter(isRemote);
    if (agents.length === 0) return;
    const { remote } = this.resources;
    const standings = async () => {
      const soFar = publicStandings(this.standings(), this.writer.run.agents);
      return { text: standingsText(soFar), data: briefStandings(soFar), whole: { ...soFar } };
    };
    await remote.open({ games, agents, standings });
    this.readyCheck = new ReadyCheck(remote, agents, {
      wait: this.options.wait ?? Math.min(Math.max(clock, WAIT.least), WAIT.most),
      mayPlay: (agent) => source.mayPlay?.(agent) ?? true,
      notify: this.resources.notify,
    });
  }

  capacity(kind: MatchKind): number {
    return kind === "bots" ? this.bots.capacity : this.capacities[kind];
  }

  play(match: ScheduledMatch, mayShowSeed: () => boolean): Promise<Outcome> {
    const kind = this.lineup.kind(match);
    if (kind === "bots") return this.bots.play(match);
    const play = () => this.playLive(match, mayShowSeed);
    if (kind === "people") return this.oneAtATime(play);
    if (kind === "outside" && this.readyCheck) {
      return this.readyCheck.whenReady(this.lineup.seated(match), play);
    }
    return play();
  }

  async close(): Promise<void> {
    this.readyCheck?.stop(INTERRUPTED);
    await this.bots.stop(INTERRUPTED);
  }

  private start(match: ScheduledMatch): LiveMatch {
    const { game } = this.lineup.entry(match.game);
    const path = this.writer.livePath(match.id);
    const from = this.writer.run.unfinished.some(({ id }) => id === match.id)
      ? { log: readLog(path), clock: this.lineup.clock }
      : { terms: this.lineup.liveTerms(match) };
    return openMatch(game, from, path);
  }

  private async playLive(match: ScheduledMatch, mayShowSeed: () => boolean): Promise<Outcome> {
    const live = this.start(match);
    if (this.lineup.isPaired(match)) live.mayShowSeed = mayShowSeed;
    this.options.onMatch?.(live);
    await playLive(live, this.lineup.seated(match), this.resources);
    if (!live.stopped) return this.writer.addLive(summarize(live.referee, live.lines));
    this.writer.leaveLive(live.lines);
    return { stopped: { cause: live.stopped.cause, message: live.stopped.message } };
  }
}
