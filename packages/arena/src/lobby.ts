import {
  type Access,
  type Joined,
  type JoinRequest,
  NO_STANDINGS,
  type Offer,
  offerOf,
  type StandingsReply,
} from "./access.ts";
import { LIMITS } from "./limits.ts";
import type { LiveMatch } from "./live-match.ts";
import { MatchList } from "./match-list.ts";
import { MatchSeat } from "./match-seat.ts";
import { Refusal, type Seat } from "./seat.ts";
import { Waits } from "./waiting.ts";

/** Decides which matches callers can join: an open arena, or the schedule of a run. */
export interface Matchmaker {
  readonly offers: readonly Offer[];
  readonly opponents?: readonly string[];
  /** Finds the caller a seat, and gives it to `Lobby.hold`. */
  join(caller: string, request: JoinRequest): Promise<Joined>;
  standings?(game?: string): Promise<StandingsReply>;
  /** A finished match that is no longer in memory. */
  recall?(id: string): LiveMatch | undefined;
}

interface Session {
  access: Access;
  seats: Seat[];
  heard?: number;
}

/** How many ended seats each caller keeps, so that `match` can still be left out for the last. */
const KEPT_AFTER_END = 1;

export const NO_TOKEN =
  "Playing needs a token, sent as `Authorization: Bearer TOKEN`. Ask the arena's operator for one.";

/** The spec under which a caller sits in a match's log. */
export function callerSpec(caller: string): string {
  return `remote:${caller}`;
}

/** Knows which caller sits where. */
export class Lobby {
  readonly matches = new MatchList();
  /** Without one, callers can only watch. */
  matchmaker?: Matchmaker;

  private readonly sessions = new Map<string | null, Session>();
  private readonly standingsListeners = new Set<() => void>();

  /** What a caller may reach. Null is anyone without a token. Asking counts as hearing from it. */
  access(name: string | null): Access {
    const session = this.session(name);
    session.heard = Date.now();
    return session.access;
  }

  /** When the caller last made a request, if ever. */
  lastHeard(name: string): number | undefined {
    return this.sessions.get(name)?.heard;
  }

  /** Whether a caller that has no match yet is still asking for one. */
  isPresent(name: string): boolean {
    return Date.now() - (this.lastHeard(name) ?? 0) < LIMITS.silence * 1000;
  }

  hold(name: string, seat: Seat): void {
    const session = this.session(name);
    const ended = session.seats.filter(({ over }) => over).slice(-KEPT_AFTER_END);
    session.seats = [...ended, ...this.held(name), seat];
  }

  /** The caller's seats in matches that are not over. */
  held(name: string | null): Seat[] {
    return this.sessions.get(name)?.seats.filter(({ over }) => !over) ?? [];
  }

  find(id: string): LiveMatch | undefined {
    return this.matches.get(id) ?? this.matchmaker?.recall?.(id);
  }

  standingsChanged(): void {
    for (const listener of this.standingsListeners) listener();
  }

  /** Answers every open wait now. */
  endWaits(): void {
    for (const { access } of this.sessions.values()) access.waits.end();
  }

  private session(name: string | null): Session {
    const session = this.sessions.get(name) ?? { access: this.newAccess(name), seats: [] };
    this.sessions.set(name, session);
    return session;
  }

  private offers(): readonly Offer[] {
    const played = () => new Map(this.matches.all().map((live) => [live.referee.game, live]));
    return this.matchmaker?.offers ?? [...played().values()].map(offerOf);
  }

  private newAccess(name: string | null): Access {
    const lobby = this;
    return {
      get offers() {
        return lobby.offers();
      },
      get opponents() {
        return lobby.matchmaker?.opponents ?? [];
      },
      waits: new Waits(name === null ? LIMITS.publicWaits : LIMITS.waits),
      seat: (match) => (match === undefined ? this.onlySeat(name) : this.seatIn(name, match)),
      watch: (match) => new MatchSeat(this.require(match ?? this.onlySeat(name).match), null),
      matches: () => this.matches.all().map((live) => new MatchSeat(live, null)),
      seats: () => this.held(name),
      join: async (request) => {
        if (name === null) throw new Refusal(NO_TOKEN);
        if (!this.matchmaker) throw new Refusal("No match can be joined here.");
        return this.matchmaker.join(name, request);
      },
      standings: async (game) => (await this.matchmaker?.standings?.(game)) ?? NO_STANDINGS,
      watchStandings: (changed) => {
        this.standingsListeners.add(changed);
        return () => this.standingsListeners.delete(changed);
      },
    };
  }

  private require(id: string): LiveMatch {
    const live = this.find(id);
    if (live) return live;
    throw new Refusal("There is no match with that id. Call list_matches, or join_match.");
  }

  private seatIn(name: string | null, match: string): Seat {
    const held = this.sessions.get(name)?.seats.findLast((seat) => seat.answersTo(match));
    if (held) return held;
    const live = this.require(match);
    // A live seat is given only by `hold`. In an ended match, the log says whose seat was whose.
    const spec = name !== null && live.over && callerSpec(name);
    const number = live.referee.header.agents.findIndex((agent) => agent.spec === spec);
    return new MatchSeat(live, number < 0 ? null : number);
  }

  private onlySeat(name: string | null): Seat {
    if (name === null) throw new Refusal(`Name a match from list_matches to watch it. ${NO_TOKEN}`);
    const live = this.held(name);
    if (live.length > 1) {
      const ids = live.map((seat) => seat.match).join(", ");
      throw new Refusal(`You are in several matches. Name one: ${ids}.`);
    }
    const seat = live[0] ?? this.sessions.get(name)?.seats.at(-1);
    if (!seat) throw new Refusal("You are in no match. Call join_match to start one.");
    return seat;
  }
}
