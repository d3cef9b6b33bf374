import { setTimeout as sleep } from "node:timers/promises";
import { type LiveMatch, MatchSeat } from "@tiltyard/arena";
import { InputError, isHuman, isRemote, type Terms } from "@tiltyard/engine";
import {
  type Agent,
  clockOf,
  type GameEntry,
  isGuest,
  type Logger,
  newTerms,
  openMatch,
  playLive,
  type Resources,
} from "@tiltyard/host";
import { stopIfAbandoned } from "./absence.ts";
import { Openings } from "./openings.ts";
import type { Opponents } from "./opponents.ts";
import type { ArenaPage } from "./page.ts";
import type { Records, RecordsOptions } from "./records.ts";
import type { Shares } from "./shares.ts";

export interface ArenaTerms extends RecordsOptions {
  clock?: number;
  shares: Shares;
}

interface Parts {
  roster: Opponents;
  records: Records;
  resources: Resources;
  page: ArenaPage;
  log: Logger;
}

/** Milliseconds that the standings wait for matches which have just ended. */
const RATING_WAIT = 3_000;

/** An arena's matches, from their start or resumption until they are in its records. */
export class HostedMatches {
  private readonly openings = new Openings();
  /** Each settles once its match is over and recorded. */
  private readonly playing = new Map<LiveMatch, Promise<void>>();

  constructor(
    private readonly terms: ArenaTerms,
    private readonly parts: Parts,
  ) {}

  get count(): number {
    return this.playing.size;
  }

  get inPlay(): LiveMatch[] {
    return [...this.playing.keys()];
  }

  /** Resumes the matches that the last server left. Each open turn gets its full time again. */
  resume(): void {
    for (const path of this.parts.records.leftInPlay()) {
      try {
        this.resumeOne(path);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.parts.log.warn(
          { path, why: error.message },
          "a match cannot be resumed, and is left as it is",
        );
      }
    }
  }

  /** Settles once the matches that are over are in the records, or when a slow judge has had its time. */
  async recorded(): Promise<void> {
    const ending = [...this.playing].flatMap(([match, done]) => (match.over ? [done] : []));
    await Promise.race([Promise.all(ending), sleep(RATING_WAIT, undefined, { ref: false })]);
  }

  /** Leaves each live match unfinished and resumable. */
  async close(): Promise<void> {
    for (const match of this.playing.keys()) match.stop("interrupted", "The arena closed.");
    await Promise.all(this.playing.values());
  }

  start(offer: GameEntry, agents: Agent[], own: Partial<Terms>): LiveMatch {
    const { game, options, talk } = offer;
    const names = agents.map(({ name }) => name);
    const opening = own.practice ? [] : this.openings.next(offer, names);
    const given = { options: { ...options, talk }, opening, clock: this.terms.clock };
    const terms = { ...newTerms(game, agents, given), ...own };
    let match: LiveMatch;
    try {
      match = openMatch(game, { terms }, this.parts.records.pathFor(terms.id));
    } catch (error) {
      // As an InputError, its words about the host's files would reach the caller.
      const aboutFile = error instanceof InputError && error.message.includes(terms.id);
      throw aboutFile ? new Error("A log cannot be written", { cause: error }) : error;
    }
    this.parts.log.info({ match: match.id, game: game.name, agents: names }, "match started");
    this.host(match, agents);
    this.parts.records.open(match);
    return match;
  }

  async invite(match: LiveMatch, origin?: string): Promise<string> {
    try {
      return await this.parts.page.invite(match, !this.terms.persistent, origin);
    } catch (error) {
      match.stop("host", `The person could not be seated: ${error}`);
      throw error;
    }
  }

  private resumeOne(path: string): void {
    const { game, log } = this.parts.records.read(path);
    // A match against a person stays off the clock.
    const clock = log.header.agents.some(isHuman) ? undefined : this.terms.clock;
    const match = openMatch(game, { log, clock }, path);
    const agents = log.header.agents.map((logged) =>
      isGuest(logged)
        ? { name: logged.name, spec: logged.spec }
        : this.parts.roster.forLoggedSeat(logged, game),
    );
    const last = log.lines.findLast(({ type }) => type === "stopped" || type === "resumed");
    // Its caller was told that it counts against nobody, and must not now lose it on time.
    if (last?.type === "stopped" && last.cause !== "interrupted") {
      match.stop(last.cause, last.message);
    }
    if (agents.includes(undefined)) match.stop("host", "An agent is no longer listed as it was.");
    this.host(match, match.over ? [] : agents.filter((agent) => agent !== undefined));
    for (const [seat, agent] of log.header.agents.entries()) {
      if (isRemote(agent)) this.parts.resources.lobby.hold(agent.name, new MatchSeat(match, seat));
      if (isHuman(agent) && !match.over) this.invite(match).catch(() => {});
    }
    if (!match.over) this.parts.log.info({ match: match.id }, "match resumed");
  }

  private host(match: LiveMatch, agents: readonly Agent[]): void {
    // A match against a person is off the clock for both seats.
    const timed = !agents.some(isHuman);
    if (!timed) stopIfAbandoned(match);
    for (const [seat, agent] of agents.entries()) {
      if (timed && isRemote(agent)) match.clocks.limit(seat, clockOf(match));
    }
    const driven = agents.map((agent) => (isGuest(agent) ? null : agent));
    const house = agents.find((agent) => this.parts.roster.house.includes(agent));
    const offer = this.terms.games.find(({ game }) => game === match.referee.game);
    if (house && offer) this.terms.shares.open(match, house, offer);
    const done = playLive(match, driven, this.parts.resources)
      .finally(() => this.terms.shares.close(match))
      .then(() => this.finish(match))
      .catch((err) =>
        this.parts.log.error({ err, match: match.id }, "a match could not be recorded"),
      )
      .finally(() => this.playing.delete(match));
    this.playing.set(match, done);
  }

  private async finish(match: LiveMatch): Promise<void> {
    const { stopped, id, referee } = match;
    // The next server resumes it.
    if (stopped?.cause === "interrupted" && this.terms.persistent) return;
    if (stopped && stopped.cause !== "interrupted") {
      this.parts.log.warn(
        { match: id, cause: stopped.cause, why: stopped.message },
        "match stopped",
      );
    } else if (referee.result) {
      const { winner, reason } = referee.result;
      this.parts.log.info({ match: id, winner, reason }, "match finished");
    }
    await this.parts.records.add(match);
  }
}
