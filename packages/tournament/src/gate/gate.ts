import { at } from "@tiltyard/engine";
import type { PlayedMatch, Round, RoundResult, RoundSource } from "../round.ts";
import { rounded } from "../rounding.ts";
import { listed, plural } from "../wording.ts";
import { type GateTerms, Trial } from "./trial.ts";
import { GATE_FORMAT, type GateReport, type Ruling, type Verdict } from "./verdict.ts";
import type { Whereabouts } from "./worst.ts";

/** One game's place in the schedule. */
interface GameProgress {
  trial: Trial;
  /** How many lineups have been handed out, over all rounds. */
  handedOut: number;
  /** The matches of each lineup of the round that is coming in. */
  arrived: PlayedMatch[][];
}

/** How the run that played for a gate ended. */
interface Ending extends Pick<GateReport, "cost_usd" | "stopped">, Whereabouts {
  /** How many matches the run holds, finished or not. */
  begun?: number;
}

/** A regression that is proven stands, whatever went wrong beside it. */
const FAILURES: Verdict[] = ["regression", "not_better", "error"];
const PRECEDENCE: Verdict[] = [...FAILURES, "inconclusive", "pass"];

/** The schedule of a gate, which continues for as long as its tests want rounds. */
export class Gate implements RoundSource {
  private readonly games: GameProgress[];
  private absent: string[] = [];

  constructor(private readonly terms: GateTerms) {
    this.games = terms.games.map((game) => ({
      trial: new Trial(game, terms),
      handedOut: 0,
      arrived: [],
    }));
  }

  get trials(): Trial[] {
    return this.games.map(({ trial }) => trial);
  }

  /** Goes strictly by round and then by game, so that timing has no say in the verdict. */
  next(): Round | undefined {
    const numberOf = ({ trial, handedOut }: GameProgress) =>
      Math.floor(handedOut / trial.pairing.lineups.length) + 1;
    const [progress] = this.games
      .filter(
        (progress) =>
          !progress.trial.ruling && numberOf(progress) <= progress.trial.game.mostRounds,
      )
      .sort((one, other) => numberOf(one) - numberOf(other));
    if (!progress) return undefined;
    const { evidence, game, pairing } = progress.trial;
    const number = numberOf(progress);
    // A round that the verdict may not need is not started, since it would be paid for.
    const ahead = number - evidence.rounds;
    if (ahead > 1 && ahead > evidence.fewestMore()) return undefined;
    const sharers = pairing.lineups.length;
    const agents = at(pairing.lineups, progress.handedOut++ % sharers);
    return { game: game.game, number, agents, sharers };
  }

  report({ round, matches, absent = [] }: RoundResult): "stop" | undefined {
    const progress = this.games.find(({ trial }) => trial.game.game === round.game);
    if (!progress || progress.trial.ruling) return undefined;
    this.absent = absent;
    if (absent.length > 0) return "stop";
    progress.arrived.push(matches);
    if (progress.arrived.length < progress.trial.pairing.lineups.length) return undefined;
    progress.trial.add(progress.arrived.splice(0));
    const verdicts = this.trials.map(({ ruling }) => ruling?.verdict);
    const failed = verdicts.some((verdict) => verdict && FAILURES.includes(verdict));
    return failed || !verdicts.includes(undefined) ? "stop" : undefined;
  }

  /** One line on how each game stands. */
  progress(): string {
    const lines = this.trials.map(({ game, evidence, ruling }) => {
      const rest =
        ruling?.verdict ?? (evidence.rounds > 0 && `about ${evidence.likelyMore()} to go`);
      return `${game.game}: ${plural(evidence.rounds, "round")}${rest ? `, ${rest}` : ""}`;
    });
    return lines.join("; ");
  }

  conclude(ending: Ending): GateReport {
    const { run, cost_usd, stopped, begun = 0 } = ending;
    const { trials } = this;
    const games = trials.map((trial) => trial.verdict(this.shortfall(trial, stopped), ending));
    const verdict =
      PRECEDENCE.find((verdict) => games.some((game) => game.verdict === verdict)) ?? "error";
    const deciding = games.filter((game) => game.verdict === verdict);
    const reasons = [...new Set(deciding.map(({ reason }) => reason))].map((reason) => {
      const where = deciding.filter((game) => game.reason === reason).map(({ game }) => game);
      return games.length > 1 ? `${listed(where)}: ${reason}` : reason;
    });
    const { candidate, baseline, opponents, inconclusive = null } = this.terms;
    const matches = trials.reduce((sum, trial) => sum + trial.matches, 0);
    const reused = trials.reduce((sum, trial) => sum + trial.reused, 0);
    return {
      format: GATE_FORMAT,
      verdict,
      reason: reasons.join(" "),
      expect: this.terms.expect ?? "not-worse",
      inconclusive,
      candidate,
      baseline,
      opponents: [...opponents],
      matches,
      reused,
      left_out: Math.max(0, begun - (matches - reused)),
      cost_usd: rounded(cost_usd, 6),
      unknown_price: trials.some((trial) => trial.unknownPrice),
      unmetered: this.terms.unmetered.length > 0,
      run,
      ...(stopped && { stopped }),
      games,
    };
  }

  /** Why a test was left without a finding. */
  private shortfall({ evidence, game }: Trial, stopped: Ending["stopped"]): Ruling {
    const ruling = (verdict: Verdict, reason: string) => ({ verdict, reason });
    if (this.absent.length > 0) return ruling("error", `${listed(this.absent)} did not turn up.`);
    if (evidence.rounds >= game.mostRounds) {
      const why = game.stored ? ", which is all that the baseline run holds" : "";
      return ruling("inconclusive", `No verdict within ${plural(evidence.rounds, "round")}${why}.`);
    }
    if (!stopped) return ruling("inconclusive", "Stopped, since another game settled the gate.");
    const fault = stopped.cause === "provider" || stopped.cause === "host";
    return ruling(fault ? "error" : "inconclusive", stopped.message);
  }
}
