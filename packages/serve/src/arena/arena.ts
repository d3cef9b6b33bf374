import {
  callerSpec,
  type Joined,
  type JoinRequest,
  LIMITS,
  type LiveMatch,
  type Matchmaker,
  MatchSeat,
  type Offer,
  publicName,
  Refusal,
  type StandingsReply,
} from "@tiltyard/arena";
import { botName, isHuman, isRemote } from "@tiltyard/engine";
import type { Agent, GameEntry, Logger, Resources } from "@tiltyard/host";
import { knownScale } from "@tiltyard/tournament";
import { type ArenaTerms, HostedMatches } from "./hosted-matches.ts";
import { Opponents } from "./opponents.ts";
import type { ArenaPage } from "./page.ts";
import { Records } from "./records.ts";
import { Rotation } from "./rotation.ts";
import { WaitingRoom } from "./waiting-room.ts";

interface Table {
  seats: number;
  seed?: string;
  practice?: boolean;
}

/** Seconds that `join_match` waits for a bot's first move, which saves the caller a call. */
const BOT_WAIT = 2;
/** Whom a caller meets when it names nobody and no other outside agent can come. */
const USUAL_OPPONENT = "bot:greedy";

function unrated(reason: string): string {
  return `This match is unrated, because ${reason}.`;
}

function callerAgent(name: string): Agent {
  return { name, spec: callerSpec(name) };
}

/** A plug-in's bots are not measured here, which would hold the arena up. */
function withScale(entry: GameEntry): GameEntry & Offer {
  const { game, options, seats } = entry;
  return game.plugIn && seats === 2 ? { ...entry, scale: knownScale(game, options) } : entry;
}

/** An arena that callers join at will: the matchmaker of both `serve` and `mcp`. */
export class Arena implements Matchmaker {
  readonly offers: readonly (GameEntry & Offer)[];
  readonly roster: Opponents;
  readonly records: Records;
  readonly matches: HostedMatches;

  private readonly waitingRoom: WaitingRoom;
  private readonly rotation = new Rotation();
  /** For each rematch, the id of the match before it. */
  private readonly rematches = new WeakMap<LiveMatch, string>();
  private closing = false;

  constructor(
    private readonly terms: ArenaTerms,
    private readonly resources: Resources,
    page: ArenaPage,
    log: Logger,
  ) {
    this.offers = terms.games.map(withScale);
    this.roster = new Opponents(terms.agents);
    this.records = new Records({ ...terms, agents: this.roster.house }, resources);
    const { offers, roster, records } = this;
    this.matches = new HostedMatches(
      { ...terms, games: offers },
      { roster, records, resources, page, log },
    );
    this.waitingRoom = new WaitingRoom(resources.lobby, ({ game }, id, members) => {
      const agents = members.map(({ name }) => callerAgent(name));
      const match = this.matches.start(this.offer(game.name), agents, { id });
      for (const [seat, { ticket }] of members.entries()) ticket.redeem(new MatchSeat(match, seat));
    });
  }

  get opponents(): string[] {
    return this.roster.house.map(publicName);
  }

  async join(name: string, request: JoinRequest): Promise<Joined> {
    this.requireRoom(name);
    const offer = this.offer(request.game);
    const { seed, seats = offer.seats } = request;
    const practice = seed !== undefined || seats !== offer.seats;
    const wanted = request.opponent ?? (this.terms.persistent ? undefined : USUAL_OPPONENT);
    if (wanted === undefined) {
      if (!practice) return { seat: this.waitingRoom.join(name, offer) };
      throw new Refusal(`With a seed or seats, name an opponent such as ${USUAL_OPPONENT}.`);
    }
    const opponent = this.roster.named(wanted, offer.game);
    if (opponent.name === name) throw new Refusal("You cannot play yourself.");
    if (this.roster.house.includes(opponent)) {
      this.terms.shares.admit({ caller: name, practice }, opponent, offer, seats - 1);
    }
    const seat = this.seatAgainst(name, opponent, offer, { seats, seed, practice });
    if (isHuman(opponent)) {
      const invitation = await this.matches.invite(seat.live, request.origin);
      return { seat, note: `${unrated("a person plays in it")} ${invitation}` };
    }
    const chosen = seed === undefined ? "number of seats" : "seed";
    const note = practice ? unrated(`you chose the ${chosen}`) : undefined;
    return { seat, waitSeconds: botName(opponent) ? BOT_WAIT : 0, note };
  }

  /** Seats a person and their caller again. Asking twice gives the same match. */
  rematch({ id, over, referee: { game, header } }: LiveMatch): LiveMatch {
    const caller = header.agents.find(isRemote)?.name;
    if (!over || caller === undefined) throw new Refusal("This match is still in play.");
    const started = this.matches.inPlay.find((match) => this.rematches.get(match) === id);
    if (started && !started.over) return started;
    // A second seat would make the caller's calls that name no match ambiguous.
    if (this.resources.lobby.held(caller).length > 0) {
      throw new Refusal("Your opponent is in another match. Try again when it is over.");
    }
    const offer = this.offers.find((offered) => offered.game.name === game.name);
    if (!offer) throw new Refusal("This game is no longer offered.");
    this.requireRoom(caller);
    const person = this.roster.named("human", offer.game);
    const { live } = this.seatAgainst(caller, person, offer, { seats: header.agents.length });
    this.rematches.set(live, id);
    return live;
  }

  /** A caller that has just heard of its result finds it counted, unless a judge is slow. */
  async standings(game?: string): Promise<StandingsReply> {
    await this.matches.recorded();
    return this.records.standings(game);
  }

  recall(id: string): LiveMatch | undefined {
    return this.matches.inPlay.find((match) => match.id === id) ?? this.records.recall(id);
  }

  /** Takes no more callers, and answers those that wait. */
  drain(): void {
    this.closing = true;
    this.resources.lobby.endWaits();
  }

  private requireRoom(name: string): void {
    if (this.closing) throw new Refusal("The arena is closing. Try again when it is back.");
    if (this.resources.lobby.held(name).length >= LIMITS.matches) {
      throw new Refusal(`You are in ${LIMITS.matches} matches, the limit. Finish or resign one.`);
    }
    if (this.matches.count >= LIMITS.allMatches) throw new Refusal("The arena is full. Try later.");
  }

  /** The opponent fills every other seat. A person takes one, and bots fill the rest. */
  private seatAgainst(name: string, opponent: Agent, offer: GameEntry, table: Table): MatchSeat {
    const { seats, seed, practice } = table;
    const human = isHuman(opponent);
    const filler = human && seats > 2 ? this.roster.named(USUAL_OPPONENT, offer.game) : opponent;
    // A practice match is to be repeatable, and so is its seat.
    const key = `${offer.game.name} ${opponent.name} ${name}`;
    const number = practice ? 0 : this.rotation.seat(key, seats);
    const agents = Array.from({ length: seats }, () => filler)
      .with(number, callerAgent(name))
      .with((number + 1) % seats, opponent);
    const match = this.matches.start(offer, agents, {
      ...(seed !== undefined && { seed }),
      ...((practice || human) && { practice: true }),
      ...(human && { clock: undefined }),
    });
    if (!practice) this.rotation.advance(key);
    const seat = new MatchSeat(match, number);
    this.resources.lobby.hold(name, seat);
    return seat;
  }

  private offer(name: string): GameEntry {
    const offer = this.offers.find(({ game }) => game.name === name);
    if (!offer) throw new RangeError(`${name} is not offered`);
    return offer;
  }
}
