import { setMaxListeners } from "node:events";
import {
  type AgentIdentity,
  type AnyGame,
  botName,
  type Line,
  type Log,
  oneLine,
  parseLog,
} from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import {
  type Agent,
  Budget,
  checkAgents,
  gameOfLog,
  type HostOptions,
  isGuest,
  isMetered,
  openMatch,
  openResources,
  playLive,
  probeAgents,
  type Reservation,
  type Resources,
} from "@tiltyard/host";
import { agentKey, randomSecret } from "@tiltyard/store";
import { INTERRUPTED, type Stopped, stoppedBy } from "@tiltyard/tournament";
import { MatchLease } from "./match-lease.ts";
import type { MatchStore } from "./match-store.ts";
import type { Needs } from "./protocol.ts";

export interface RunnerOptions extends Pick<HostOptions, "signal" | "notify"> {
  /** The only agents that it runs, besides the built-in bots. */
  agents?: readonly Agent[];
  /** Games that are not built in. */
  games?: readonly AnyGame[];
  /** A cap in dollars on this worker's own spending, in addition to each run's. */
  budget?: number;
}

/** Whether a line shows that some worker has played the match before. */
function showsPlay(line: Line): boolean {
  if (line.type === "move") return !line.opening;
  return ["reserve", "call", "refused", "forfeit", "stopped", "resumed"].includes(line.type);
}

/**
 * Plays the matches that a worker takes. All that it runs, loads or sends comes from its own options:
 * of a job it uses only the names of a game and of agents that it already has.
 */
export class MatchRunner {
  readonly id = randomSecret();
  readonly leases = new Set<MatchLease>();
  /** Set once its own cap has refused a call. */
  outOfMoney = false;
  private readonly games: readonly AnyGame[];
  private readonly agents: Map<string, Agent>;
  private readonly resources: Resources;

  constructor({ agents = [], games = [], budget = Infinity, signal, notify }: RunnerOptions) {
    const seated = agents.filter((agent) => !isGuest(agent) && botName(agent) === null);
    this.games = [...games, ...builtInGames];
    this.agents = new Map(seated.map((agent) => [agentKey(agent), agent]));
    this.resources = openResources(
      { signal, notify, threads: true },
      new Budget(budget, 0, notify),
    );
    if (signal) setMaxListeners(0, signal);
  }

  /** What its config calls the agents that it seats. */
  get names(): string[] {
    return [...this.agents.values()].map(({ name }) => name);
  }

  /** Throws if an agent could play no game, or if its provider is not ready. */
  async check(): Promise<void> {
    const agents = [...this.agents.values()];
    for (const agent of agents) {
      const checks = this.games.map((game) => checkAgents(game, [agent], this.resources));
      await Promise.any(checks).catch(({ errors }: AggregateError) => Promise.reject(errors[0]));
    }
    await probeAgents(agents, this.resources);
  }

  /** Describes all that keeps it from playing a queue's matches. */
  lacks({ game, version, agents }: Needs): string[] {
    const unlisted = Object.entries(agents).filter(([key]) => !this.agents.has(key));
    const lacking = unlisted.map(
      ([, name]) => `${oneLine(name, 80)}: no agent here has its spec, settings and files`,
    );
    if (this.games.find(({ name }) => name === game)?.version === version) return lacking;
    return [...lacking, `version ${version} of the game ${oneLine(game, 40)}`];
  }

  /** Makes one attempt at a match. True if that brought it to its result. */
  async attempt(store: MatchStore, match: string): Promise<boolean> {
    const claimed = await store.claim(match, this.id, randomSecret());
    if (!claimed) return false;
    const [holder, text] = claimed;
    const { signal, notify } = this.resources;
    const log = parseLog(text);
    const streams = log.header.agents.some((agent) => botName(agent) === null);
    const lease = new MatchLease(
      store,
      match,
      holder,
      log.header,
      Buffer.byteLength(text),
      streams,
    );
    this.leases.add(lease);
    try {
      const stopped = await this.play(log, lease, store).catch((error) => {
        if (lease.lost.signal.aborted || signal?.aborted) throw error;
        return stoppedBy(error);
      });
      // The run has not stopped just because this worker's money has: another may resume the match.
      const handedBack = stopped?.cause === "budget" && this.outOfMoney;
      await lease.end(handedBack ? INTERRUPTED : stopped);
      if (stopped && !handedBack) notify?.(`Left ${match} unfinished: ${stopped.message}`, "warn");
      return stopped === null;
    } finally {
      this.leases.delete(lease);
    }
  }

  close(): Promise<void> {
    return this.resources.close();
  }

  private seat(identity: AgentIdentity): Agent {
    const { name, spec } = identity;
    const own = botName(identity) === null ? this.agents.get(agentKey(identity)) : { spec };
    if (!own) throw new Error(`The worker's config does not list ${oneLine(name, 80)}.`);
    // The run would report a cost that leaves out this worker's calls.
    if (isMetered(identity) && !isMetered({ ...own, name })) {
      throw new Error(`The run meters ${oneLine(name, 80)}, and the worker's config does not.`);
    }
    return { ...own, name };
  }

  private async play(log: Log, lease: MatchLease, store: MatchStore): Promise<Stopped | null> {
    const game = gameOfLog(log.header, this.games);
    const agents = log.header.agents.map((identity) => this.seat(identity));
    await checkAgents(game, agents, this.resources);
    // The coordinator answers only once it has compared this log with its own, so that no call is
    // made again because the server has lost it.
    if (lease.streams) await lease.request(0, this.resources.signal);
    // A match of bots has no clock, and its log is the same however many workers have had it.
    const clock = lease.streams ? await store.clock() : undefined;
    const unplayed = !lease.streams || !log.lines.some(showsPlay);
    const live = openMatch(game, { log, clock, unplayed }, lease);
    live.mayShowSeed = () => false;
    lease.lost.signal.addEventListener("abort", () => live.stop("interrupted", "Taken over."));
    const reserve = (usd: number, signal?: AbortSignal) => this.reserve(lease, usd, signal);
    await playLive(live, agents, { ...this.resources, budget: { reserve } });
    return live.stopped ? { cause: live.stopped.cause, message: live.stopped.message } : null;
  }

  /** Reserves in the worker's budget, then in the run's, which the coordinator settles from the log. */
  private async reserve(
    lease: MatchLease,
    usd: number,
    signal?: AbortSignal,
  ): Promise<Reservation | null> {
    const reservation = await this.resources.budget.reserve(usd, signal);
    if (!reservation) this.outOfMoney = true;
    if (!reservation || usd === 0) return reservation;
    let granted = false;
    try {
      granted = await lease.request(usd, signal);
      return granted ? reservation : null;
    } finally {
      if (!granted) reservation.settle(0);
    }
  }
}
