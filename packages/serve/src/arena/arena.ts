import { setTimeout as sleep } from "node:timers/promises";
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
import { botName, InputError, isHuman, isRemote, type Terms } from "@tiltyard/engine";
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
import { knownScale } from "@tiltyard/tournament";
import { stopIfAbandoned } from "./absence.ts";
import { Openings } from "./openings.ts";
import { Opponents } from "./opponents.ts";
import type { ArenaPage } from "./page.ts";
import { Records, type RecordsOptions } from "./records.ts";
import { Rotation } from "./rotation.ts";
import type { Shares } from "./shares.ts";
import { WaitingRoom } from "./waiting-room.ts";

interface ArenaTerms extends RecordsOptions {
  games: readonly GameEntry[];
  clock?: number;
  shares: Shares;
}

interface Table {
  seats: number;
  seed?: string;
  practice?: boolean;
}

/** Seconds that `join_match` waits for a bot's first move, which saves the caller a call. */
const BOT_WAIT = 2;
/** Milliseconds that the standings wait for matches which have just ended. */
const RATING_WAIT = 3_000;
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

  private readonly waitingRoom: WaitingRoom;
  private readonly rotation = new Rotation();
  private readonly openings = new Openings();
  /** Each settles once its match is over and filed. */
  private readonly playing = new Map<LiveMatch, Promise<void>>();
  /** For each rematch, the id of the match before it. */
  private readonly rematches = new WeakMap<LiveMatch, string>();
  private closing = false;

  constructor(
    private readonly terms: ArenaTerms,
    private readonly resources: Resources,
    private readonly page: ArenaPage,
    private readonly log: Logger,
  ) {
    this.offers = terms.games.map(withScale);
    this.roster = new Opponents(terms.agents);
    this.records = new Records({ ...terms, agents: this.roster.listed }, resources);
    this.waitingRoom = new WaitingRoom(resources.lobby, ({ game }, id, members) => {
      const agents = members.map(({ name }) => callerAgent(name));
      const match = this.start(this.offer(game.name), agents, { id });
      for (const [seat, { ticket }] of members.entries()) ticket.redeem(new MatchSeat(match, seat));
    });
  }

  get opponents(): string[] {
    return this.roster.listed.map(publicName);
  }

  async join(name: string, request: JoinRequest): Promise<Joined> {
    this.requireRoom(name);
    const offer = this.offer(request.game);
    const { seed, seats = offer.seats } = request;
    const practice = seed !== undefined || seats !== offer.seats;
    const wanted = request.opponent ?? (this.terms.lasting ? undefined : USUAL_OPPONENT);
    if (wanted === undefined) {
      if (!practice) return { seat: this.waitingRoom.join(name, offer) };
      throw new Refusal(`With a seed or seats, name an opponent such as ${USUAL_OPPONENT}.`);
    }
    const opponent = this.roster.named(wanted, offer.game);
    if (opponent.name === name) throw new Refusal("You cannot play yourself.");
    if (this.roster.listed.includes(opponent)) {
      this.terms.shares.admit({ caller: name, practice }, opponent, offer, seats - 1);
    }
    const seat = this.seatAgainst(name, opponent, offer, { seats, seed, practice });
    if (isHuman(opponent)) {
      const invitation = await this.invite(seat.live, request.origin);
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
    const started = [...this.playing.keys()].find((match) => this.rematches.get(match) === id);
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
    const filing = [...this.playing].flatMap(([match, filed]) => (match.over ? [filed] : []));
    await Promise.race([Promise.all(filing), sleep(RATING_WAIT, undefined, { ref: false })]);
    return this.records.standings(game);
  }

  recall(id: string): LiveMatch | undefined {
    return [...this.playing.keys()].find((match) => match.id === id) ?? this.records.recall(id);
  }

  /** Resumes the matches that the last server left. Each open turn gets its full time again. */
  resume(): void {
    for (const path of this.records.leftInPlay()) {
      try {
        this.resumeOne(path);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.log.warn(
          { path, why: error.message },
          "a match cannot be resumed, and is left as it is",
        );
      }
    }
  }

  /** Takes no more callers, and answers those that wait. */
  drain(): void {
    this.closing = true;
    this.resources.lobby.endWaits();
  }

  /** Leaves each live match unfinished and resumable. */
  async close(): Promise<void> {
    for (const match of this.playing.keys()) match.stop("interrupted", "The arena closed.");
    await Promise.all(this.playing.values());
  }

  private requireRoom(name: string): void {
    if (this.closing) throw new Refusal("The arena is closing. Try again when it is back.");
    if (this.resources.lobby.held(name).length >= LIMITS.matches) {
      throw new Refusal(`You are in ${LIMITS.matches} matches, the limit. Finish or resign one.`);
    }
    if (this.playing.size >= LIMITS.allMatches) throw new Refusal("The arena is full. Try later.");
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
    const match = this.start(offer, agents, {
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

  private start(offer: GameEntry, agents: Agent[], own: Partial<Terms>) {
    const { game, options, talk } = offer;
    const names = agents.map(({ name }) => name);
    const opening = own.practice ? [] : this.openings.next(offer, names);
    const given = { options: { ...options, talk }, opening, clock: this.terms.clock };
    const terms = { ...newTerms(game, agents, given), ...own };
    let match: LiveMatch;
    try {
      match = openMatch(game, { terms }, this.records.pathFor(terms.id));
    } catch (error) {
      // As an InputError, its words about the host's files would reach the caller.
      const aboutFile = error instanceof InputError && error.message.includes(terms.id);
      throw aboutFile ? new Error("A log cannot be written", { cause: error }) : error;
    }
    this.log.info({ match: match.id, game: game.name, agents: names }, "match started");
    this.host(match, agents);
    this.records.open(match);
    return match;
  }

  private resumeOne(path: string): void {
    const { game, log } = this.records.read(path);
    // A match against a person stays off the clock.
    const clock = log.header.agents.some(isHuman) ? undefined : this.terms.clock;
    const match = openMatch(game, { log, clock }, path);
    const agents = log.header.agents.map((logged) =>
      isGuest(logged)
        ? { name: logged.name, spec: logged.spec }
        : this.roster.successor(logged, game),
    );
    const last = log.lines.findLast(({ type }) => type === "stopped" || type === "resumed");
    // Its caller was told that it counts against nobody, and must not now lose it on time.
    if (last?.type === "stopped" && last.cause !== "interrupted") {
      match.stop(last.cause, last.message);
    }
    if (agents.includes(undefined)) match.stop("host", "An agent is no longer listed as it was.");
    this.host(match, match.over ? [] : agents.filter((agent) => agent !== undefined));
    for (const [seat, agent] of log.header.agents.entries()) {
      if (isRemote(agent)) this.resources.lobby.hold(agent.name, new MatchSeat(match, seat));
      if (isHuman(agent) && !match.over) this.invite(match).catch(() => {});
    }
    if (!match.over) this.log.info({ match: match.id }, "match resumed");
  }

  private async invite(match: LiveMatch, origin?: string): Promise<string> {
    try {
      return await this.page.invite(match, !this.terms.lasting, origin);
    } catch (error) {
      match.stop("host", `The person could not be seated: ${error}`);
      throw error;
    }
  }

  private host(match: LiveMatch, agents: readonly Agent[]): void {
    // A match against a person is off the clock for both seats.
    const timed = !agents.some(isHuman);
    if (!timed) stopIfAbandoned(match);
    for (const [seat, agent] of agents.entries()) {
      if (timed && isRemote(agent)) match.clocks.limit(seat, clockOf(match));
    }
    const driven = agents.map((agent) => (isGuest(agent) ? null : agent));
    const listed = agents.find((agent) => this.roster.listed.includes(agent));
    const offer = this.offers.find(({ game }) => game === match.referee.game);
    if (listed && offer) this.terms.shares.open(match, listed, offer);
    const filed = playLive(match, driven, this.resources)
      .finally(() => this.terms.shares.close(match))
      .then(() => this.finish(match))
      .catch((err) => this.log.error({ err, match: match.id }, "a match could not be filed"))
      .finally(() => this.playing.delete(match));
    this.playing.set(match, filed);
  }

  private async finish(match: LiveMatch): Promise<void> {
    const { stopped, id, referee } = match;
    // The next server resumes it.
    if (stopped?.cause === "interrupted" && this.terms.lasting) return;
    if (stopped && stopped.cause !== "interrupted") {
      this.log.warn({ match: id, cause: stopped.cause, why: stopped.message }, "match stopped");
    } else if (referee.result) {
      const { winner, reason } = referee.result;
      this.log.info({ match: id, winner, reason }, "match finished");
    }
    await this.records.file(match);
  }
}
