import type { Pricing } from "@tiltyard/agents";
import { type LiveMatch, publicName, Refusal } from "@tiltyard/arena";
import { cached, isRemote } from "@tiltyard/engine";
import type { Agent, GameEntry } from "@tiltyard/host";
import { type Budget, type Funding, forecast, type Reservation } from "@tiltyard/host";
import type { Payer, SpendingFile } from "@tiltyard/store";
import { dollars } from "@tiltyard/tournament";

/** The part of its share that a token may spend on practice. */
const PRACTICE_PART = 0.5;

/** What a house agent's calls cost in one game. */
interface Rate {
  /** The calls that one seat is expected to make in a match. */
  calls: number;
  /** Dollars for a call, until some have been made. */
  typical: number;
  /** The ratio of an expensive match's cost to a typical one's, until calls have been made. */
  margin: number;
  /** What must be free for one call to be made. */
  reservation: number;
  seen: { calls: number; usd: number };
}

/** A match in play between a caller and a house agent. */
interface PaidMatch extends Payer {
  rate: Rate;
  /** The calls that it is expected to take, and those made so far. */
  expected: number;
  made: number;
}

function costOfCall({ typical, seen }: Rate): number {
  return seen.calls > 0 ? seen.usd / seen.calls : typical;
}

/** Dollars kept for the rest of a rated match. One that runs long is never taken to be nearly over. */
function keptFor({ rate, expected, made }: PaidMatch): number {
  return costOfCall(rate) * Math.max(expected - made, expected / 2);
}

/**
 * Divides an arena's budget among its tokens. A share decides which matches may start and what
 * practice may spend. It never stops a rated match, or a caller could void a loss by using it up.
 */
export class Shares implements Funding {
  private readonly inPlay = new Map<string, PaidMatch>();
  private readonly rates = new Map<Agent, Map<GameEntry, Rate>>();

  constructor(
    private readonly budget: Budget,
    /** The budget's file, which knows what each caller has spent. */
    private readonly spending: SpendingFile,
    /** Of the house agents' models, by name. */
    private readonly pricings: ReadonlyMap<string, Pricing>,
    /** How many tokens there are. Undefined where the one caller is the budget's owner. */
    private readonly holders: () => number | undefined,
  ) {}

  /** Throws a Refusal unless there is money for a match with `agent` in `seats` of its seats. */
  admit(payer: Payer, agent: Agent, entry: GameEntry, seats: number): void {
    const rate = this.rateOf(agent, entry);
    if (rate.reservation === 0 && costOfCall(rate) === 0) return;
    const name = publicName(agent);
    const cost = payer.practice ? 0 : costOfCall(rate) * rate.calls * seats;
    if (this.budget.available < cost + rate.reservation) {
      const why =
        this.budget.committed() > 0
          ? "kept for matches in play"
          : "used up, or too low for a match";
      throw new Refusal(`The arena's budget for ${name} is ${why}. A bot is free to play.`);
    }
    const left = this.shareLeft(payer);
    const kept = this.budget.committed(payer.caller);
    const spent = this.spending.totalOf(payer.caller);
    // A share may be smaller than one match, so a token's first rated match need not fit in it.
    const isFirst = kept === 0 && spent.all <= spent.practice;
    const margin = rate.seen.calls > 0 || kept === 0 ? 1 : rate.margin;
    const another = isFirst ? 0 : (kept + cost) * margin - kept;
    const needed = payer.practice ? rate.reservation : another;
    if (left > 0 && left >= needed) return;
    const use = payer.practice ? "practice" : "another rated match";
    throw new Refusal(
      `Your share of the arena's budget has ${dollars(Math.max(0, left))} left for ${use}, too little to play ${name}. A bot is free to play.`,
    );
  }

  /** Charges a match's calls to its caller until `close`. */
  open(match: LiveMatch, agent: Agent, entry: GameEntry): void {
    const { agents, practice = false } = match.referee.header;
    const caller = agents.find(isRemote)?.name ?? "";
    const rate = this.rateOf(agent, entry);
    const expected = rate.calls * (agents.length - 1);
    const paid = { caller, practice, rate, expected, made: 0 };
    this.inPlay.set(match.id, paid);
    if (!practice) this.budget.commit(match.id, () => keptFor(paid), caller);
  }

  close(match: LiveMatch): void {
    this.inPlay.delete(match.id);
    this.budget.uncommit(match.id);
  }

  async reserve(usd: number, signal?: AbortSignal, match = ""): Promise<Reservation | null> {
    const paid = this.inPlay.get(match);
    if (!paid || usd === 0) return this.budget.reserve(usd, signal);
    const reservation = await (paid.practice
      ? this.forPractice(paid, usd, signal)
      : this.forRated(paid, usd, signal));
    if (!reservation) return null;
    return {
      settle(cost) {
        if (cost > 0) {
          paid.made++;
          paid.rate.seen.calls++;
          paid.rate.seen.usd += cost;
        }
        reservation.settle(cost);
      },
    };
  }

  private async forRated(paid: PaidMatch, usd: number, signal?: AbortSignal) {
    // A match that has outrun its forecast leaves alone what is kept for the others.
    const others = paid.made < paid.expected ? 0 : this.budget.committed() - keptFor(paid);
    if (others > 0 && this.budget.spent + others + usd > this.budget.cap) return null;
    return this.budget.reserveFor(paid, usd, signal);
  }

  private forPractice(paid: PaidMatch, usd: number, signal?: AbortSignal) {
    const limit = (reserved: number) => {
      // Each rated match must still be able to reserve its next call.
      const rated = [...this.inPlay.values()].filter(({ practice }) => !practice);
      const headroom = Math.max(0, ...rated.map(({ rate }) => rate.reservation));
      return Math.min(this.budget.available - headroom, this.shareLeft(paid) + reserved);
    };
    return this.budget.reserveFor({ ...paid, limit }, usd, signal);
  }

  private shareLeft({ caller, practice }: Payer): number {
    const holders = this.holders();
    if (holders === undefined) return Infinity;
    const share = this.budget.cap / Math.max(1, holders);
    const spent = this.spending.totalOf(caller);
    const left = share - spent.all - this.budget.committed(caller);
    return practice ? Math.min(left, share * PRACTICE_PART - spent.practice) : left;
  }

  private rateOf(agent: Agent, entry: GameEntry): Rate {
    const byGame = cached(this.rates, agent, () => new Map<GameEntry, Rate>());
    return cached(byGame, entry, () => {
      const pricing = this.pricings.get(agent.name);
      const { calls, typical, high, reservation } = forecast(agent, entry, pricing);
      const seen = { calls: 0, usd: 0 };
      const margin = typical > 0 ? high / typical : 1;
      return { calls, typical: calls > 0 ? typical / calls : 0, margin, reservation, seen };
    });
  }
}
