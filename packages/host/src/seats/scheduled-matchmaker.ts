import { setTimeout as sleep } from "node:timers/promises";
import {
  type Joined,
  type JoinRequest,
  type LiveMatch,
  type Lobby,
  type Matchmaker,
  MatchSeat,
  NONE_LEFT,
  type Offer,
  offerOf,
  Refusal,
  type Seat,
  type StandingsReply,
  seatAccess,
  Ticket,
} from "@tiltyard/arena";
import { at, InputError, isRemote } from "@tiltyard/engine";
import { randomMatchId } from "@tiltyard/store";
import { setupLines } from "../connecting/setup.ts";
import { type Agent, splitSpec } from "../specs/agent.ts";
import { clockOf } from "./clock.ts";
import type { Gateway } from "./gateway.ts";

/** Seconds for a person to set a client up, however short the clock. */
const TIME_TO_CONNECT = 120;
/** Seconds that `join_match` waits for the schedule. */
const JOIN_WAIT = 25;
/** At the end, agents are served until all have been quiet for a while, within a limit. */
const QUIET = 1_000;
const LINGER = 5_000;

interface Entrant {
  ticket?: Ticket;
  /** Why it gets no more matches. */
  dismissal?: string;
}

export interface Schedule {
  games: readonly Offer[];
  /** Those that are not `remote:` are ignored. */
  agents: readonly Agent[];
  standings?(): Promise<StandingsReply>;
}

function nameOf({ spec }: Agent): string {
  return splitSpec(spec).target.normalize();
}

/** Hands `remote:` agents the matches that a command has scheduled for them. */
export class ScheduledMatchmaker implements Matchmaker {
  offers: readonly Offer[] = [];
  standings?: Schedule["standings"];

  private readonly entrants = new Map<string, Entrant>();
  private readonly listeners = new Set<() => void>();
  private announced = false;

  constructor(
    private readonly lobby: Lobby,
    private readonly gateway: Gateway,
    private readonly options: { data?: string; notify?(message: string): void },
  ) {}

  /** Throws an InputError if the agent could never connect. */
  check(agent: Agent): void {
    const name = nameOf(agent);
    const holders = this.gateway.tokens?.list();
    if (!holders || holders.some((holder) => holder.name === name)) return;
    const { data } = this.options;
    throw new InputError(
      `${data} has no token for ${agent.spec}. Make one with: tiltyard token add ${name} --data ${data}`,
    );
  }

  /** Listens, and says how to connect. It may be called again with more games and agents. */
  async open({ games, agents, standings }: Schedule): Promise<void> {
    const remote = agents.filter(isRemote);
    const added = remote.filter((agent) => !this.entrants.has(nameOf(agent)));
    for (const agent of added) this.check(agent);
    const names = new Set(added.map(nameOf));
    for (const name of names) this.entrants.set(name, {});
    const offered = ({ game }: Offer) => this.offers.some((offer) => offer.game === game);
    this.offers = [...this.offers, ...games.filter((offer) => !offered(offer))];
    this.standings ??= standings;
    this.lobby.matchmaker = this;
    const url = await this.gateway.mcpUrl();
    if (!this.gateway.tokens) {
      for (const name of names) {
        const token = this.gateway.grant(() => this.lobby.access(name));
        this.announce(`remote:${name}`, url, token);
      }
    } else if (!this.announced) {
      this.announce(`Each agent with a token in ${this.options.data}`, url);
    }
  }

  /** Gives a seat to its agent, now or when that asks. */
  async seat(agent: Agent, match: LiveMatch, number: number): Promise<void> {
    const name = nameOf(agent);
    const opening = this.open({ games: [offerOf(match)], agents: [agent] });
    const clock = clockOf(match);
    const seat = new MatchSeat(match, number);
    const ticket = this.entrants.get(name)?.ticket;
    if (ticket?.pending) {
      match.clocks.limit(number, clock);
      ticket.redeem(seat);
      return opening;
    }
    match.clocks.expect(number, clock, TIME_TO_CONNECT);
    if (!this.lobby.held(name).some((held) => held.answersTo(match.id))) {
      this.lobby.hold(name, seat);
      return opening;
    }
    // One token holds one seat of a match, so an agent's second seat gets a token of its own.
    await opening;
    const access = seatAccess(match, number);
    const token = this.gateway.grant(() => access);
    this.announce(`${agent.spec} in seat ${number}`, await this.gateway.mcpUrl(), token);
  }

  async join(name: string, request: JoinRequest): Promise<Joined> {
    const entrant = this.entrants.get(name);
    const chose = (request.opponent ?? request.seed ?? request.seats) !== undefined;
    const note = chose ? "The schedule decides your opponent and the seed here." : undefined;
    const [held] = this.lobby.held(name);
    if (held) return { seat: held, note, waitSeconds: entrant?.ticket?.pending ? JOIN_WAIT : 0 };
    if (!entrant) throw new Refusal(`${NONE_LEFT} You are not on the schedule.`);
    if (entrant.dismissal) throw new Refusal(entrant.dismissal);
    return { seat: this.enqueue(name, entrant, request), note, waitSeconds: JOIN_WAIT };
  }

  /** Whether the agent has asked for a match, has none, and is still there. */
  isWaiting(agent: Agent): boolean {
    const name = nameOf(agent);
    return this.entrants.get(name)?.ticket?.pending === true && this.lobby.isPresent(name);
  }

  /** When the agent last called, if it ever came. */
  lastHeard(agent: Agent): number | undefined {
    return this.lobby.lastHeard(nameOf(agent));
  }

  /** Calls back when an agent starts to wait. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Tells the agent, now and whenever it asks, that it gets no more matches. */
  dismiss(agent: Agent, why?: string): void {
    const entrant = this.entrants.get(nameOf(agent));
    if (entrant) dismiss(entrant, why);
  }

  /** Waits briefly, so that agents can learn how their match ended and that none is left. */
  async close(): Promise<void> {
    for (const entrant of this.entrants.values()) dismiss(entrant);
    const heard = () =>
      [...this.entrants.keys()].flatMap((name) => this.lobby.lastHeard(name) ?? []);
    const start = Date.now();
    const until = () => Math.min(Math.max(start, ...heard()) + QUIET, start + LINGER);
    while (heard().length > 0 && Date.now() < until()) await sleep(until() - Date.now());
  }

  private enqueue(name: string, entrant: Entrant, { game }: JoinRequest): Seat {
    const offer = this.offers.find((offer) => offer.game.name === game) ?? at(this.offers, 0);
    const notice = "Your next scheduled match is not ready yet.";
    const ticket = new Ticket({ id: randomMatchId(), offer, number: null, notice });
    entrant.ticket = ticket;
    this.lobby.hold(name, ticket);
    for (const listener of [...this.listeners]) listener();
    return ticket;
  }

  private announce(who: string, url: string, token?: string): void {
    const key = token ? ` with the token ${token}` : "";
    const setup = this.announced ? "" : `\n${setupLines(url, token)}`;
    this.announced = true;
    this.options.notify?.(`${who}: connect to ${url}${key} and call join_match.${setup}`);
  }
}

function dismiss(entrant: Entrant, why?: string): void {
  entrant.dismissal ??= why ? `${NONE_LEFT} ${why}` : NONE_LEFT;
  entrant.ticket?.cancel(entrant.dismissal);
}
