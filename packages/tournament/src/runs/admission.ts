import type { Budget, pricingByAgent } from "@tiltyard/host";
import { forecast, isMetered, isPaid } from "@tiltyard/host";
import { type MatchSummary, playCost, type Run } from "@tiltyard/store";
import type { Stopped } from "../executors/executor.ts";
import type { Lineup } from "../executors/lineup.ts";
import type { ScheduledMatch } from "../round.ts";
import { dollars } from "../wording.ts";

/**
 * Lets a round start only if the budget should cover it, beside the rounds in play. The cap
 * itself is the budget's to hold: this keeps money from going into rounds that cannot count.
 */
export class RoundAdmission {
  private readonly paid: Set<string>;
  /** The most that one match has cost, by game and agent. */
  private readonly highest = new Map<string, number>();

  constructor(
    private readonly lineup: Lineup,
    private readonly budget: Budget,
    private readonly run: Run,
    private readonly pricings: Awaited<ReturnType<typeof pricingByAgent>>,
  ) {
    const paid = lineup.agents.filter((agent) => isPaid(agent) || isMetered(agent));
    this.paid = new Set(paid.map(({ name }) => name));
    for (const match of this.paid.size > 0 ? run.matches : []) this.learn(match);
  }

  admit(matches: readonly ScheduledMatch[]): "now" | "later" | Stopped {
    const [first] = matches;
    if (!first?.agents.some((name) => this.paid.has(name))) return "now";
    const entry = this.lineup.entry(first.game);
    const forecasts = this.lineup
      .seated(first)
      .map((agent) => forecast(agent, entry, this.pricings.get(agent.name)));
    const expect = (end: "low" | "high") =>
      first.agents.reduce(
        (sum, name, seat) =>
          sum + (this.highest.get(`${first.game} ${name}`) ?? forecasts[seat]?.[end] ?? 0),
        0,
      );
    const reservation = Math.max(...forecasts.map((one) => one.reservation));
    // A round on its own gets the benefit of the doubt: only playing shows what an agent costs.
    const alone = this.budget.committed() === 0;
    const needed = matches.length * expect(alone ? "low" : "high") + reservation;
    if (needed <= this.budget.available || (alone && this.isBegun(matches))) {
      const high = expect("high");
      for (const { id } of matches) this.budget.commit(id, () => high);
      return "now";
    }
    if (!alone) return "later";
    const { cap, spent } = this.budget;
    const held =
      reservation > 0
        ? `, plus ${dollars(reservation)} in reserve for a call that uses all of its max_tokens`
        : "";
    const lower = reservation > cap / 10 ? ", or start a new run with a lower max_tokens" : "";
    const message = `${dollars(spent)} of the ${dollars(cap)} budget is spent, and the rest cannot cover another round. A round needs ${dollars(needed - reservation)}${held}. Raise --budget${lower}.`;
    return { cause: "budget", message };
  }

  /** Frees the money of a match that is no longer in play, and learns from its summary. */
  release(id: string, summary?: MatchSummary): void {
    if (this.budget.uncommit(id) && summary) this.learn(summary);
  }

  /** Money that is already in a round is wasted unless the round is finished. */
  private isBegun(matches: readonly ScheduledMatch[]): boolean {
    return matches.some(
      ({ id, round }) =>
        matches.length < round.matches ||
        this.run.unfinished.some((match) => match.id === id && match.usd > 0),
    );
  }

  private learn({ game, seats }: MatchSummary): void {
    for (const seat of seats) {
      if (!seat.calls) continue;
      const key = `${game} ${seat.agent}`;
      this.highest.set(key, Math.max(playCost(seat), this.highest.get(key) ?? 0));
    }
  }
}
