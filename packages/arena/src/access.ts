import type { AnyGame, GameOptions, Scale } from "@tiltyard/engine";
import { LIMITS } from "./limits.ts";
import type { LiveMatch } from "./live-match.ts";
import { MatchSeat } from "./match-seat.ts";
import { Refusal, type Seat } from "./seat.ts";
import { Waits } from "./waiting.ts";

export interface JoinRequest {
  game: string;
  opponent?: string;
  seed?: string;
  seats?: number;
  /** The arena's origin as the caller knows it, for links. Absent on stdio. */
  origin?: string;
}

/** A game as an arena plays it. */
export interface Offer {
  game: AnyGame;
  options: GameOptions;
  seats: number;
  /** A plug-in's scale, if it has been measured. A built-in game carries its own. */
  scale?: Scale;
}

export interface Joined {
  seat: Seat;
  /** How long to wait for the seat's turn before answering, where it is likely to come soon. */
  waitSeconds?: number;
  /** A sentence for the caller. */
  note?: string;
}

/** Standings in both forms. Each is enough alone. */
export interface StandingsReply {
  text: string;
  data: Record<string, unknown>;
  /** With the details that `data` leaves out of a large table. */
  whole?: Record<string, unknown>;
}

/** Agents know by these words that they can stop. */
export const NONE_LEFT = "No match is left for you.";

export const NO_STANDINGS: StandingsReply = {
  text: "No standings are kept here.",
  data: { ladders: {}, note: "No standings are kept here." },
};

/** All that one caller can reach. The MCP server is built on this and nothing else. */
export interface Access {
  readonly offers: readonly Offer[];
  /** The agents, other than bots, that `join` takes as an opponent. */
  readonly opponents: readonly string[];
  readonly waits: Waits;
  /** The caller's seat in a match, or a spectator's place. With no id, in its only match. */
  seat(match?: string): Seat;
  /** A spectator's place, even in a match of the caller's own. */
  watch(match?: string): MatchSeat;
  /** A spectator's place in each live or recent match, oldest first. */
  matches(): MatchSeat[];
  /** The matches that the caller is seated in and that are not over. */
  seats(): Seat[];
  join(request: JoinRequest): Promise<Joined>;
  standings(game?: string): Promise<StandingsReply>;
  /** Calls back when the standings change. */
  watchStandings(changed: () => void): () => void;
}

export function offerOf({ referee: { game, header } }: LiveMatch): Offer {
  return { game, options: header.options, seats: header.agents.length };
}

/** Reaches one seat of one match and nothing else, as a built-in agent does. */
export function seatAccess(live: LiveMatch, number: number): Access {
  const own = new MatchSeat(live, number);
  let joined = false;
  function seat(match?: string): MatchSeat {
    if (match === undefined || match === live.id) return own;
    throw new Refusal(`You can reach only match ${live.id}.`);
  }
  return {
    offers: [offerOf(live)],
    opponents: [],
    waits: new Waits(LIMITS.waits),
    seat,
    watch: (match) => new MatchSeat(seat(match).live, null),
    matches: () => [new MatchSeat(live, null)],
    seats: () => (own.over ? [] : [own]),
    async join() {
      if (joined && own.over) throw new Refusal(NONE_LEFT);
      joined = true;
      return { seat: own };
    },
    standings: async () => NO_STANDINGS,
    watchStandings: () => () => {},
  };
}
