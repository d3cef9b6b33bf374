import { cached, InputError, type Scoring } from "@tiltyard/engine";
import { playCost } from "@tiltyard/store";
import type { PlayedMatch } from "../round.ts";
import { rounded, roundedEstimate } from "../rounding.ts";
import { costPerMove, UsageTotals } from "../standings/usage.ts";
import { figure, listed, plural } from "../wording.ts";
import { GateEvidence } from "./evidence.ts";
import { ForfeitCheck, NEVER_MOVED_ROUNDS } from "./forfeit-check.ts";
import { Pairing, type Sides } from "./pairing.ts";
import type { ScoreLimits } from "./score-limits.ts";
import type { Decision, Expectation, GameVerdict, Remainder } from "./verdict.ts";
import { type ReplayLocation, WorstMatches } from "./worst-matches.ts";

export interface GateGame extends ScoreLimits {
  game: string;
  scoring: Scoring;
  seats: number;
  teams?: boolean;
  maxRounds: number;
  /** `maxRounds` is all that the baseline run holds. */
  stored?: boolean;
}

/** The most that the candidate may take for each of its moves. */
interface Limits {
  illegal?: number;
  usd?: number;
  seconds?: number;
}

export interface GateSetup extends Sides {
  games: readonly GateGame[];
  limits: Limits;
  expect?: Expectation;
  inconclusive?: "pass" | "fail";
  /** The agents whose own spending cannot be seen. */
  unmetered: readonly string[];
}

/** A pass that would prove nothing waits for this many rounds, in case that was bad luck. */
const EMPTY_PASS_ROUNDS = 30;

/** After this many repeats in a row, more rounds are taken to bring nothing new. */
const MAX_REPEATS = 30;

/** How far from zero a round's difference can be, or is allowed to count. */
function boundOf({ game, scoring, margin, cap, range }: GateGame, { direct }: Pairing): number {
  const [lowest, highest] = range ?? [-Infinity, Infinity];
  // Head to head, a score is set against the mean of the table.
  const farthest = scoring === "outcome" ? 0.5 : Math.max(-lowest, highest);
  const bound = Math.min(cap, direct ? farthest : highest - lowest);
  if (margin <= bound) return bound;
  const unit = scoring === "outcome" ? "a share of a win" : "in its own scores";
  throw new InputError(
    `In ${game} the margin is ${unit}, and no agent can drop by more than ${bound}.`,
  );
}

/** The gate's test of one game. */
export class GameTest {
  readonly pairing: Pairing;
  readonly evidence: GateEvidence;
  decision: Decision | undefined;
  /** The matches that entered the test. */
  readonly played: PlayedMatch[] = [];
  reused = 0;
  unknownPrice = false;
  private readonly usageByAgent = new Map<string, UsageTotals>();
  private readonly worst = new WorstMatches();
  private readonly forfeitCheck: ForfeitCheck;
  /** The baseline's scores in the matches that are played to measure it. */
  private readonly baseline = { sum: 0, count: 0 };
  private rawSum = 0;
  private tookLuckOut = false;
  private usd = 0;

  constructor(
    readonly game: GateGame,
    private readonly setup: GateSetup,
  ) {
    this.pairing = new Pairing(setup, game.scoring, game.seats, game.teams);
    this.evidence = new GateEvidence(this.pairing, {
      margin: game.margin,
      target: this.mustImprove ? game.margin : 0,
      bound: boundOf(game, this.pairing),
      worstLoss: game.worstLoss,
      games: setup.games.length,
    });
    this.forfeitCheck = new ForfeitCheck(setup);
  }

  get matches(): number {
    return this.played.length;
  }

  /** Takes the next round: the matches of each lineup. */
  add(played: readonly (readonly PlayedMatch[])[]): void {
    for (const [lineup, matches] of played.entries()) {
      for (const match of matches) this.count(match, this.pairing.measured(lineup));
    }
    this.rawSum += this.pairing.difference(played, ({ score }) => score);
    this.evidence.add(played);
    const { rounds } = this.evidence;
    const finding = this.finding();
    if (finding || rounds >= NEVER_MOVED_ROUNDS)
      this.decision = this.forfeitCheck.neverMoved(rounds);
    if (finding) this.decision ??= this.limitExceeded() ?? finding;
  }

  /** `unfinished` says why the test has no finding, should it have none. */
  verdict(unfinished: Decision, location: ReplayLocation): GameVerdict {
    const { rounds, repeats } = this.evidence;
    const { verdict, reason } = this.decision ?? this.cutShort(unfinished);
    const open = verdict === "inconclusive" && rounds > 0;
    return {
      game: this.game.game,
      verdict,
      reason: open ? `${reason} ${this.ruledOut()}${this.slowness()}` : reason,
      margin: this.game.margin,
      cap: this.cap,
      rounds,
      repeats,
      matches: this.matches,
      difference: rounds > 0 ? roundedEstimate(this.evidence.estimate()) : null,
      raw_difference: this.tookLuckOut ? rounded(this.rawSum / rounds, 4) : null,
      candidate: this.usage(this.setup.candidate),
      baseline: this.usage(this.setup.baseline),
      more: open && !this.decision ? this.remainder() : null,
      worst: this.worst.list(location),
    };
  }

  private count(match: PlayedMatch, measured: string): void {
    this.played.push(match);
    if (match.reused) this.reused++;
    this.forfeitCheck.add(match);
    for (const [index, seat] of match.seats.entries()) {
      cached(this.usageByAgent, seat.agent, () => new UsageTotals()).add(seat);
      if (!match.reused) this.usd += playCost(seat);
      if (!match.reused && seat.unknown_price) this.unknownPrice = true;
      if (seat.agent !== measured) continue;
      const { corrected } = this.pairing;
      this.tookLuckOut ||= corrected(seat) !== seat.score;
      if (measured === this.setup.candidate) {
        this.worst.offer(match, index, this.evidence.rounds + 1, corrected);
      } else {
        this.baseline.sum += seat.score;
        this.baseline.count++;
      }
    }
  }

  private usage(agent: string) {
    return (this.usageByAgent.get(agent) ?? new UsageTotals()).read(
      this.setup.unmetered.includes(agent),
    );
  }

  private get mustImprove(): boolean {
    return this.setup.expect === "better";
  }

  private get cap(): number | null {
    return this.game.scoring === "outcome" ? null : this.evidence.bound;
  }

  /** Ends a claim about the mean difference. */
  private capClause(cap = this.evidence.bound): string {
    return this.cap === null ? "" : `, with each round's difference capped at ${figure(cap)}`;
  }

  private finding(): Decision | undefined {
    const { evidence } = this;
    const capped = this.capClause(evidence.shortfallBound);
    if (evidence.fallsShort && !this.mustImprove) {
      return { verdict: "regression", reason: `The candidate is worse${capped}.` };
    }
    if (evidence.forfeitsMore) {
      const reason = "The candidate forfeits more often than the baseline.";
      return { verdict: "regression", reason };
    }
    const margin = figure(this.game.margin);
    if (evidence.fallsShort) {
      const reason = `The candidate is not better by ${margin}${capped}.`;
      return { verdict: "not_better", reason };
    }
    if (evidence.passes) {
      const empty = this.provesNothing();
      const claim = this.mustImprove ? "better" : `not worse by ${margin}`;
      const reason = `The candidate is ${claim}${this.capClause()}.`;
      if (!empty) return { verdict: "pass", reason };
      if (evidence.rounds >= EMPTY_PASS_ROUNDS) return empty;
    }
    if (evidence.repeatsRunning < MAX_REPEATS) return undefined;
    const distinct = plural(evidence.rounds - evidence.repeats, "distinct round");
    const reason = `The matches repeat move for move, which leaves ${distinct}.`;
    return this.cutShort({ verdict: "inconclusive", reason });
  }

  /** No verdict may be asked to count as a pass, so a gate that could show nothing is an error. */
  private cutShort(unfinished: Decision): Decision {
    const { rounds } = this.evidence;
    const decision = this.forfeitCheck.neverMoved(rounds) ?? this.limitExceeded();
    if (decision || unfinished.verdict === "error") return decision ?? unfinished;
    return (rounds >= NEVER_MOVED_ROUNDS ? this.provesNothing() : undefined) ?? unfinished;
  }

  private provesNothing(): Decision | undefined {
    return this.forfeitCheck.mostlyForfeits() ?? (this.mustImprove ? undefined : this.noRoom());
  }

  /** Where the baseline cannot drop by the margin, any candidate at all is "not worse" by it. */
  private noRoom(): Decision | undefined {
    const { margin, range: [lowest] = [-Infinity] } = this.game;
    const { sum, count } = this.baseline;
    if (count === 0 || sum / count - margin >= lowest) return undefined;
    if (this.evidence.estimate().low > 0) return undefined;
    const { opponents } = this.setup;
    const against = opponents.length > 0 ? `against ${listed(opponents)}` : "with itself";
    const reason = `The baseline scores ${figure(sum / count)} ${against}, which leaves it no room to drop by ${figure(margin)}. Choose an --opponent that it scores more against.`;
    return { verdict: "error", reason };
  }

  private slowness(): string {
    const { widest, bound } = this.evidence;
    if (widest.bound <= bound) return "";
    return ` The test must allow for a loss of ${figure(widest.bound)} in one round, which is slow. A larger --margin needs fewer rounds.`;
  }

  private ruledOut(): string {
    const { low, high } = this.evidence.estimate();
    const [change, most] = this.mustImprove ? ["gain", high] : ["drop", -low];
    const { shortfallBound, widest } = this.evidence;
    const cap = this.mustImprove ? shortfallBound : widest.bound;
    if (most <= 0) return `Any ${change} is ruled out${this.capClause(cap)}.`;
    if (most > 0.99 * cap) return `No ${change} is ruled out yet.`;
    // Rounded up, so that no more is claimed than was shown.
    const step = 10 ** (Math.floor(Math.log10(most)) - 2);
    return `A ${change} of ${figure(Math.ceil(most / step) * step)} or more is ruled out${this.capClause(cap)}.`;
  }

  private limitExceeded(): Decision | undefined {
    const usage = this.usage(this.setup.candidate);
    const { illegal, seconds_per_move, moves, unmetered } = usage;
    const { limits } = this.setup;
    if (unmetered && limits.usd !== undefined) {
      const reason =
        "The candidate made no model call through the host, so its cost cannot be checked against the limit.";
      return { verdict: "error", reason };
    }
    const rates = [
      { what: "illegal attempts", rate: illegal / Math.max(1, moves), most: limits.illegal },
      { what: "dollars", rate: costPerMove(usage), most: limits.usd },
      { what: "seconds", rate: seconds_per_move ?? 0, most: limits.seconds },
    ];
    const exceeded = rates.flatMap(({ what, rate, most = Infinity }) =>
      rate > most ? `${figure(rate)} ${what} a move, over the limit of ${figure(most)}` : [],
    );
    if (exceeded.length === 0) return undefined;
    return { verdict: "regression", reason: `The candidate took ${exceeded.join(", and ")}.` };
  }

  private remainder(): Remainder {
    const rounds = this.evidence.expectedRoundsLeft();
    const share = rounds / this.evidence.rounds;
    const matches = Math.round(this.matches * share);
    return { rounds, matches, cost_usd: rounded(this.usd * share, 4) };
  }
}
