import { availableParallelism } from "node:os";
import { isRemote } from "@tiltyard/engine";
import type { Hosting } from "@tiltyard/host";
import { type Agent, isModel, playLive, providerLimit } from "@tiltyard/host";
import { LogFile, type RunWriter, readLog, summarize } from "@tiltyard/store";
import pLimit from "p-limit";
import { LiveMatch } from "../../../arena/src/live-match.ts";
import type { RoundSource, ScheduledMatch } from "../round.ts";
import type { Outcome } from "../runner.ts";
import { standingsText } from "../standings/layout.ts";
import { publicStandings } from "../standings/public.ts";
import { BotPool } from "./bot-pool.ts";
import type { Lane, Lineup } from "./lineup.ts";
import { RollCall } from "./roll-call.ts";
import type { Scoreboard } from "./scoreboard.ts";
import { INTERRUPTED, type Venue } from "./venue.ts";

export interface LocalOptions {
  /** Threads for the matches between bots. */
  jobs?: number;
  /** Other matches in play at once. By default, as many as their providers take. */
  concurrency?: number;
  /** Seconds to wait for outside agents, once nothing can be played without them. */
  wait?: number;
  /** Sees each match that is played live, before any agent moves. */
  onMatch?(match: LiveMatch): void;
}

/** A program mostly waits for a model of its own, so even a small machine runs a few. */
const FEWEST_PROGRAMS = 4;

/** Outside agents come when they like, so all their matches are kept ready. */
const OUTSIDE_ROOM = 200_000;
/** In seconds. Between these, outside agents are waited for as long as they have for a turn. */
const WAIT = { least: 30, most: 300 };

/**
 * Every agent plays about as often, so the slowest provider sets the pace. More matches would only
 * wait half played.
 */
function providersRoom(agents: readonly Agent[]): number {
  const limits = agents.filter(isModel).map(providerLimit);
  const providers = new Set(limits.map(({ provider }) => provider));
  return providers.size * Math.min(...limits.map(({ concurrency }) => concurrency));
}

/** Plays a run's matches on this machine. */
export class LocalVenue implements Venue {
  private readonly bots: BotPool;
  private readonly rooms: Record<Exclude<Lane, "bots">, number>;
  private readonly oneAtATime = pLimit(1);
  private rollCall?: RollCall;

  constructor(
    private readonly lineup: Lineup,
    private readonly writer: RunWriter,
    private readonly scoreboard: Scoreboard,
    private readonly hosting: Hosting,
    private readonly options: LocalOptions,
  ) {
    const cores = availableParallelism();
    this.bots = new BotPool(lineup, writer, Math.min(options.jobs ?? cores, cores));
    this.rooms = {
      models: options.concurrency ?? providersRoom(lineup.agents),
      programs: options.concurrency ?? Math.max(FEWEST_PROGRAMS, cores),
      people: 1,
      outside: OUTSIDE_ROOM,
    };
    hosting.options.signal?.addEventListener("abort", () => this.close());
  }

  /** Listens for outside agents, if the run has any. */
  async open(source: RoundSource): Promise<void> {
    const { games, clock } = this.lineup;
    const agents = this.lineup.agents.filter(isRemote);
    if (agents.length === 0) return;
    const { Reception } = await import("../../../host/src/seats/reception.ts");
    const reception = this.hosting.service(Reception);
    const standings = async () => {
      const soFar = publicStandings(this.scoreboard.standings(), this.scoreboard.run.agents);
      return { text: standingsText(soFar), data: { ...soFar } };
    };
    await reception.open({ games, agents, standings });
    this.rollCall = new RollCall(reception, agents, {
      wait: this.options.wait ?? Math.min(Math.max(clock, WAIT.least), WAIT.most),
      mayPlay: (agent) => source.mayPlay?.(agent) ?? true,
      notify: this.hosting.options.notify,
    });
  }

  room(lane: Lane): number {
    return lane === "bots" ? this.bots.room : this.rooms[lane];
  }

  play(match: ScheduledMatch, mayShowSeed: () => boolean): Promise<Outcome> {
    const lane = this.lineup.lane(match);
    if (lane === "bots") return this.bots.play(match);
    const play = () => this.playLive(match, mayShowSeed);
    if (lane === "people") return this.oneAtATime(play);
    if (lane === "outside" && this.rollCall) {
      return this.rollCall.attend(this.lineup.seated(match), play);
    }
    return play();
  }

  async close(): Promise<void> {
    this.bots.stop(INTERRUPTED);
    this.rollCall?.stop(INTERRUPTED);
  }

  private start(match: ScheduledMatch): LiveMatch {
    const { game } = this.lineup.entry(match.game);
    const path = this.writer.livePath(match.id);
    if (!this.writer.run.unfinished.some(({ id }) => id === match.id)) {
      return LiveMatch.start(game, this.lineup.liveTerms(match), () => LogFile.create(path));
    }
    const log = readLog(path);
    return LiveMatch.resume(game, log, () => LogFile.reopen(path, log));
  }

  private async playLive(match: ScheduledMatch, mayShowSeed: () => boolean): Promise<Outcome> {
    const live = this.start(match);
    if (this.lineup.isPaired(match)) live.mayShowSeed = mayShowSeed;
    this.options.onMatch?.(live);
    await playLive(live, this.lineup.seated(match), this.hosting);
    if (!live.stopped) return this.writer.addLive(summarize(live.referee, live.lines));
    this.writer.leaveLive(live.lines);
    return { stopped: { cause: live.stopped.cause, message: live.stopped.message } };
  }
}
