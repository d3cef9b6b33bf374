import { at } from "@tiltyard/engine";
import type { PlayedMatch, Round, RoundResult, RoundSource } from "../round.ts";
import { rounded } from "../rounding.ts";
import { listed, plural } from "../wording.ts";
import { GameTest, type GateSetup } from "./game-test.ts";
import { type Decision, GATE_FORMAT, type GateReport, type Verdict } from "./verdict.ts";
import type { ReplayLocation } from "./worst-matches.ts";

/** One game's place in the schedule. */
interface GameProgress {
  test: GameTest;
  /** How many lineups have been handed out, over all rounds. */
  handedOut: number;
  /** The matches of each lineup of the round that is coming in. */
  arrived: PlayedMatch[][];
}

/** How the run that played for a gate ended. */
interface RunEnding
  extends Pick<GateReport, "cost_usd" | "abandoned_usd" | "stopped">,
    ReplayLocation {
  /** How many matches the run holds, finished or not. */
  begun?: number;
}

/** A proven regression takes precedence over any error. */
const FAILURES: Verdict[] = ["regression", "not_better", "error"];
const PRECEDENCE: Verdict[] = [...FAILURES, "inconclusive", "pass"];

/** The schedule of a gate, which continues for as long as its tests want rounds. */
export class Gate implements RoundSource {
  private readonly games: GameProgress[];
  private absent: string[] = [];

  constructor(private readonly setup: GateSetup) {
    this.games = setup.games.map((game) => ({
      test: new GameTest(game, setup),
      handedOut: 0,
      arrived: [],
    }));
  }

  get tests(): GameTest[] {
    return this.games.map(({ test }) => test);
  }

  /** Goes strictly by round and then by game, so that timing cannot affect the verdict. */
  next(): Round | undefined {
    const numberOf = ({ test, handedOut }: GameProgress) =>
      Math.floor(handedOut / test.pairing.lineups.length) + 1;
    const [progress] = this.games
      .filter(
        (progress) => !progress.test.decision && numberOf(progress) <= progress.test.game.maxRounds,
      )
      .sort((one, other) => numberOf(one) - numberOf(other));
    if (!progress) return undefined;
    const { evidence, game, pairing } = progress.test;
    const number = numberOf(progress);
    // A round that the verdict may not need is not started, since it would be paid for.
    const ahead = number - evidence.rounds;
    if (ahead > 1 && ahead > evidence.minRoundsLeft()) return undefined;
    const sharers = pairing.lineups.length;
    const agents = at(pairing.lineups, progress.handedOut++ % sharers);
    return { game: game.game, number, agents, sharers };
  }

  report({ round, matches, absent = [] }: RoundResult): "stop" | undefined {
    const progress = this.games.find(({ test }) => test.game.game === round.game);
    if (!progress || progress.test.decision) return undefined;
    this.absent = absent;
    if (absent.length > 0) return "stop";
    progress.arrived.push(matches);
    if (progress.arrived.length < progress.test.pairing.lineups.length) return undefined;
    progress.test.add(progress.arrived.splice(0));
    const verdicts = this.tests.map(({ decision }) => decision?.verdict);
    const failed = verdicts.some((verdict) => verdict && FAILURES.includes(verdict));
    return failed || !verdicts.includes(undefined) ? "stop" : undefined;
  }

  /** One line on how each game stands. */
  progress(): string {
    const lines = this.tests.map(({ game, evidence, decision }) => {
      const rest =
        decision?.verdict ??
        (evidence.rounds > 0 && `about ${evidence.expectedRoundsLeft()} to go`);
      return `${game.game}: ${plural(evidence.rounds, "round")}${rest ? `, ${rest}` : ""}`;
    });
    return lines.join("; ");
  }

  conclude(ending: RunEnding): GateReport {
    const { run, cost_usd, abandoned_usd, stopped, begun = 0 } = ending;
    const { tests } = this;
    const games = tests.map((test) => test.verdict(this.whyUndecided(test, stopped), ending));
    const verdict =
      PRECEDENCE.find((verdict) => games.some((game) => game.verdict === verdict)) ?? "error";
    const deciding = games.filter((game) => game.verdict === verdict);
    const reasons = [...new Set(deciding.map(({ reason }) => reason))].map((reason) => {
      const where = deciding.filter((game) => game.reason === reason).map(({ game }) => game);
      return games.length > 1 ? `${listed(where)}: ${reason}` : reason;
    });
    const { candidate, baseline, opponents, inconclusive = null } = this.setup;
    const matches = tests.reduce((sum, test) => sum + test.matches, 0);
    const reused = tests.reduce((sum, test) => sum + test.reused, 0);
    return {
      format: GATE_FORMAT,
      verdict,
      reason: reasons.join(" "),
      expect: this.setup.expect ?? "not-worse",
      inconclusive,
      candidate,
      baseline,
      opponents: [...opponents],
      matches,
      reused,
      left_out: Math.max(0, begun - (matches - reused)),
      cost_usd: rounded(cost_usd, 6),
      ...(abandoned_usd && { abandoned_usd }),
      unknown_price: tests.some((test) => test.unknownPrice),
      unmetered:
        this.setup.unmetered.length > 0 ||
        games.some((game) => game.candidate.unmetered || game.baseline.unmetered),
      run,
      ...(stopped && { stopped }),
      games,
    };
  }

  /** Why a test was left without a finding. */
  private whyUndecided({ evidence, game }: GameTest, stopped: RunEnding["stopped"]): Decision {
    const decision = (verdict: Verdict, reason: string) => ({ verdict, reason });
    if (this.absent.length > 0) return decision("error", `${listed(this.absent)} did not connect.`);
    if (evidence.rounds >= game.maxRounds) {
      const why = game.stored ? ", which is all that the baseline run holds" : "";
      return decision(
        "inconclusive",
        `No verdict within ${plural(evidence.rounds, "round")}${why}.`,
      );
    }
    if (!stopped) return decision("inconclusive", "Stopped, since another game settled the gate.");
    const fault = stopped.cause === "provider" || stopped.cause === "host";
    return decision(fault ? "error" : "inconclusive", stopped.message);
  }
}
