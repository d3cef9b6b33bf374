import { randomUUID } from "node:crypto";
import { type AnyGame, at, seededOpening, type Terms } from "@tiltyard/engine";
import type { GameEntry } from "@tiltyard/host";
import { type Agent, isPaired, splitSpec } from "@tiltyard/host";
import { labelOf, randomSecret } from "@tiltyard/store";
import type { ScheduledMatch } from "../round.ts";

/** Each kind of match has its own capacity. Of its agents' kinds, the last in this list decides. */
const KINDS = ["bots", "models", "programs", "people", "outside"] as const;
export type MatchKind = (typeof KINDS)[number];

function kindOf(agent: Agent): MatchKind {
  const { kind } = splitSpec(agent.spec);
  if (kind === "exec" || kind === "uci" || kind === "function") return "programs";
  if (kind === "remote") return "outside";
  return kind === "bot" ? "bots" : kind === "human" ? "people" : "models";
}

function lookUp<Value>(values: ReadonlyMap<string, Value>, name: string): Value {
  const value = values.get(name);
  if (value === undefined) throw new RangeError(`The run has no "${name}"`);
  return value;
}

/** A run's games and agents, by the names that its schedule uses. */
export class Lineup {
  private readonly gamesByName: Map<string, GameEntry>;
  private readonly agentsByName: Map<string, Agent>;
  private readonly unpaired: Set<string>;
  private readonly kinds: Map<string, number>;
  /** The matches on one seed come together, and a balanced opening takes a search. */
  private latest = { seed: "", opening: [] as string[] };

  constructor(
    readonly games: readonly GameEntry[],
    readonly agents: readonly Agent[],
    readonly clock: number,
  ) {
    this.gamesByName = new Map(games.map((entry) => [labelOf(entry), entry]));
    this.agentsByName = new Map(agents.map((agent) => [agent.name, agent]));
    this.unpaired = new Set(agents.filter((agent) => !isPaired(agent)).map(({ name }) => name));
    this.kinds = new Map(agents.map((agent) => [agent.name, KINDS.indexOf(kindOf(agent))]));
  }

  /** The rules of its games, which reading a log needs if they are not built in. */
  get modules(): AnyGame[] {
    return this.games.map(({ game }) => game);
  }

  entry(game: string): GameEntry {
    return lookUp(this.gamesByName, game);
  }

  agent(name: string): Agent {
    return lookUp(this.agentsByName, name);
  }

  seated({ agents }: Pick<ScheduledMatch, "agents">): Agent[] {
    return agents.map((name) => this.agent(name));
  }

  kind({ agents }: Pick<ScheduledMatch, "agents">): MatchKind {
    return at(KINDS, Math.max(...agents.map((name) => lookUp(this.kinds, name))));
  }

  /** An agent that remembers must not meet a seed twice, so its matches get fresh ones. */
  isPaired({ agents }: ScheduledMatch): boolean {
    return !agents.some((name) => this.unpaired.has(name));
  }

  terms(match: ScheduledMatch): Terms {
    const { game, options, talk, seats, label } = this.entry(match.game);
    if (this.latest.seed !== match.seed) {
      this.latest = { seed: match.seed, opening: seededOpening(game, options, seats, match.seed) };
    }
    const { opening } = this.latest;
    return {
      id: match.id,
      options,
      talk,
      seed: this.isPaired(match) ? match.seed : randomSecret(),
      // Random, so that a guessable seed stays hidden. UUIDs draw their entropy in bulk.
      salt: randomUUID(),
      agents: this.seated(match),
      opening: opening.length > 0 ? opening : undefined,
      round: label ? { ...match.round, label } : match.round,
    };
  }

  /** The terms of a match that is played on the clock. */
  liveTerms(match: ScheduledMatch): Terms {
    return { ...this.terms(match), clock: this.clock, started: new Date().toISOString() };
  }
}
