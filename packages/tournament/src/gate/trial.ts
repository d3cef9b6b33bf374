import { type AnyGame, cached, InputError, type Scoring } from "@tiltyard/engine";
import { SequentialTest } from "@tiltyard/stats";
import type { PlayedMatch } from "../round.ts";
import { rounded, roundedEstimate } from "../rounding.ts";
import { Meter } from "../standings/usage.ts";
import { figure } from "../wording.ts";
import { Pairing, type Sides } from "./pairing.ts";
import type { GameVerdict, Remainder, Verdict } from "./verdict.ts";
import { type Whereabouts, WorstMatches } from "./worst.ts";

export interface GateGame {
  game: string;
  scoring: Scoring;
  seats: number;
  margin: number;
  /** The game's own margin, which also tells the size of its pay-offs. */
  usualMargin: number;
  mostRounds: number;
  /** `mostRounds` is all that the baseline run holds. */
  stored?: boolean;
}

/** The most that the candidate may take for each of its moves. */
interface Limits {
  illegal?: number;
  usd?: number;
  seconds?: number;
}

export interface GateTerms extends Sides {
  games: readonly GateGame[];
  limits: Limits;
  inconclusive?: "pass" | "fail";
  /** The agents whose own spending cannot be seen. */
  unmetered: readonly string[];
}

export type Ruling = Pick<GameVerdict, "verdict" | "reason">;

/** However calm play has been, one round is taken to be able to swing by this many usual margins. */
const LEAST_SWING = 10;

/** An agent that has only forfeited in this many rounds is taken to be broken. */
const SILENT_ROUNDS = 3;

const OUTCOME_MARGIN = 0.15;

/** `given` takes the place of the game's own margin. */
export function marginOf(game: AnyGame, options: unknown, given?: number) {
  const own = game.scoring === "outcome" ? OUTCOME_MARGIN : game.margin?.(options);
  const margin = given ?? own;
  if (margin === undefined || !(margin > 0)) {
    throw new InputError(`${game.name} declares no margin. Give one with --margin.`);
  }
  return { margin, usualMargin: own ?? margin };
}

/** How far some scores have strayed from their mean. */
class Spread {
  private lowest = Infinity;
  private highest = -Infinity;
  private sum = 0;
  private count = 0;

  add(score: number): void {
    this.lowest = Math.min(this.lowest, score);
    this.highest = Math.max(this.highest, score);
    this.sum += score;
    this.count++;
  }

  /** Half the range would fall short of it where the large pay-offs all go one way. */
  get farthest(): number {
    const mean = this.sum / this.count;
    return Math.max(this.highest - mean, mean - this.lowest);
  }
}

/** The gate's test of one game. */
export class Trial {
  readonly pairing: Pairing;
  readonly test: SequentialTest;
  ruling: Ruling | undefined;
  matches = 0;
  reused = 0;
  unknownPrice = false;
  private readonly meters = new Map<string, Meter>();
  private readonly worst = new WorstMatches();
  private readonly spread = new Spread();
  private rawSum = 0;
  private tookLuckOut = false;
  private usd = 0;

  constructor(
    readonly game: GateGame,
    private readonly terms: GateTerms,
  ) {
    this.pairing = new Pairing(terms, game.scoring, game.seats);
    const { bound } = this.pairing;
    if (game.margin > (bound ?? Infinity)) {
      throw new InputError(
        `In ${game.game} the margin is a share of a win, and no agent can drop by more than ${bound}.`,
      );
    }
    this.test = new SequentialTest({ margin: game.margin, tests: terms.games.length, bound });
  }

  /** Takes the next round: the matches of each lineup. */
  add(played: readonly (readonly PlayedMatch[])[]): void {
    for (const [lineup, matches] of played.entries()) {
      for (const match of matches) this.count(match, this.pairing.measured(lineup));
    }
    this.rawSum += this.pairing.difference(played, ({ score }) => score);
    const swing = Math.max(this.spread.farthest, LEAST_SWING * this.game.usualMargin);
    this.test.add(this.pairing.difference(played), swing);
    const finding = this.test.finding();
    if (finding || this.test.rounds >= SILENT_ROUNDS) this.ruling = this.silence();
    if (finding) this.ruling ??= this.breach() ?? this.rule(finding);
  }

  /** `unfinished` says why the test has no finding, should it have none. */
  verdict(unfinished: Ruling, whereabouts: Whereabouts): GameVerdict {
    const { rounds } = this.test;
    const ruling = this.ruling ?? this.silence() ?? this.breach() ?? unfinished;
    return {
      game: this.game.game,
      ...ruling,
      margin: this.game.margin,
      rounds,
      matches: this.matches,
      difference: rounds > 0 ? roundedEstimate(this.test.estimate()) : null,
      raw_difference: this.tookLuckOut ? rounded(this.rawSum / rounds, 4) : null,
      candidate: this.usage(this.terms.candidate),
      baseline: this.usage(this.terms.baseline),
      more: ruling.verdict === "inconclusive" && rounds > 0 ? this.remainder() : null,
      worst: this.worst.list(whereabouts),
    };
  }

  private count(match: PlayedMatch, measured: string): void {
    this.matches++;
    if (match.reused) this.reused++;
    for (const [index, seat] of match.seats.entries()) {
      cached(this.meters, seat.agent, () => new Meter()).add(seat);
      if (!match.reused) this.usd += seat.usd ?? 0;
      if (!match.reused && seat.unknown_price) this.unknownPrice = true;
      if (seat.agent !== measured) continue;
      const worth = this.pairing.corrected(seat);
      this.tookLuckOut ||= worth !== seat.score;
      this.spread.add(worth);
      if (measured !== this.terms.candidate) continue;
      this.worst.offer(match, index, this.test.rounds + 1, worth);
    }
  }

  private usage(agent: string) {
    return (this.meters.get(agent) ?? new Meter()).read(this.terms.unmetered.includes(agent));
  }

  private rule(verdict: Extract<Verdict, "pass" | "regression">): Ruling {
    const claim = verdict === "pass" ? `not worse by ${figure(this.game.margin)}` : "worse";
    return { verdict, reason: `The candidate is ${claim}.` };
  }

  /** Anything beats an agent that cannot play, so that would prove nothing. */
  private silence(): Ruling | undefined {
    const { baseline, opponents } = this.terms;
    const silent = [baseline, ...opponents].find((agent) => {
      const { moves, forfeits } = this.usage(agent);
      return moves === 0 && forfeits > 0;
    });
    if (silent === undefined) return undefined;
    const role = silent === baseline ? "baseline" : "opponent";
    const reason = `The ${role} ${silent} forfeited without ever moving, so nothing was compared.`;
    return { verdict: "error", reason };
  }

  private breach(): Ruling | undefined {
    const { illegal, cost_usd, seconds_per_move, moves } = this.usage(this.terms.candidate);
    const { limits } = this.terms;
    const rates = [
      { what: "illegal attempts", rate: illegal / Math.max(1, moves), most: limits.illegal },
      { what: "dollars", rate: cost_usd / Math.max(1, moves), most: limits.usd },
      { what: "seconds", rate: seconds_per_move ?? 0, most: limits.seconds },
    ];
    const breaches = rates.flatMap(({ what, rate, most = Infinity }) =>
      rate > most ? `${figure(rate)} ${what} a move, over the limit of ${figure(most)}` : [],
    );
    if (breaches.length === 0) return undefined;
    return { verdict: "regression", reason: `The candidate took ${breaches.join(", and ")}.` };
  }

  private remainder(): Remainder {
    const rounds = this.test.likelyMore();
    const share = rounds / this.test.rounds;
    const matches = Math.round(this.matches * share);
    return { rounds, matches, cost_usd: rounded(this.usd * share, 4) };
  }
}
