import { deriveSeed, sha256 } from "@tiltyard/engine";
import type { IndexEntry, MatchSummary, Plan } from "@tiltyard/store";

/** One seed of one game, to be played once in each rotation of the seats. */
export interface Round {
  /** Its label, if it has one. */
  game: string;
  /** From 1. With the game and the stage it fixes the seed, so all pairings meet the same luck. */
  number: number;
  stage?: number;
  /** A name for each seat. */
  agents: readonly string[];
  /** How many rounds of the schedule are on this seed. It stays hidden until all are played. */
  sharers: number;
}

export type PlayedMatch = IndexEntry & {
  /** Taken from another run, in whose folder its log is. */
  reused?: true;
};

export interface RoundResult {
  round: Round;
  /** In the order of the rotations. */
  matches: PlayedMatch[];
  /** The outside agents whose absence caused some of the matches to be skipped. */
  absent?: string[];
}

/**
 * A schedule. A run is resumed by going through its schedule again from the start, so the same
 * results must lead to the same rounds.
 */
export interface RoundSource {
  /** Undefined means nothing for now. The run ends when nothing is in play either. */
  next(): Round | undefined;
  /** Receives each round's result in the order of `next`. "stop" ends the run, and what is in play with it. */
  report(result: RoundResult): "stop" | undefined;
  /** False once no round that is yet to be given can seat the agent, which may then disconnect. */
  mayPlay?(agent: string): boolean;
}

export interface ScheduledMatch {
  id: string;
  game: string;
  agents: readonly string[];
  /** The round's seed. */
  seed: string;
  round: NonNullable<MatchSummary["round"]>;
}

/** Rotations that seat the same names in the same places would be the same match. */
export function rotations<Agent>(agents: readonly Agent[]): (readonly Agent[])[] {
  const all = [agents];
  for (let shift = 1; shift < agents.length; shift++) {
    const turned = [...agents.slice(shift), ...agents.slice(0, shift)];
    if (turned.every((name, seat) => name === agents[seat])) break;
    all.push(turned);
  }
  return all;
}

export function matchesOf(plan: Pick<Plan, "id" | "seed">, round: Round): ScheduledMatch[] {
  const { game, number, stage } = round;
  const name = `${game} ${stage ? `stage ${stage} ` : ""}round ${number}`;
  const seed = deriveSeed(plan.seed, name);
  const key = sha256(`${plan.id} ${name} ${JSON.stringify(round.agents)}`);
  const seatings = rotations(round.agents);
  const label = { id: key.slice(0, 16), matches: seatings.length, number, stage };
  return seatings.map((agents, rotation) => {
    const id = `m${sha256(key + rotation).slice(0, 16)}`;
    return { id, game, agents, seed, round: label };
  });
}
