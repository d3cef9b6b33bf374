import { LogError } from "@tiltyard/engine";
import type { Budget } from "@tiltyard/host";
import type { Stopped } from "@tiltyard/tournament";
import { stoppedBy } from "@tiltyard/tournament";
import { Account } from "./account.ts";
import type { MatchStore, Sighting } from "./match-store.ts";
import type { Mirror } from "./mirror.ts";
import { endedSchema } from "./protocol.ts";

/** What the postings of one run share. */
export interface Coordinator {
  store: MatchStore;
  budget: Budget;
  /** Tells this coordinator's grants from those of one that was killed. */
  epoch: string;
}

const NO_RESULT: Stopped = { cause: "host", message: "A worker ended a match with no result." };

function faultOf(error: unknown): Stopped {
  if (!(error instanceof LogError)) return stoppedBy(error);
  return { cause: "host", message: `A worker sent a log that does not verify: ${error.message}` };
}

/** One match on the queue server, as its coordinator follows it. */
export class Posting {
  /** Null when the match has a proved result. */
  readonly ended: Promise<Stopped | null>;
  end: (stopped: Stopped | null) => void = () => {};

  private readonly account: Account;
  private readonly answered = new Set<string>();
  private holder = "";
  private attempt = new AbortController();
  private knownBytes: number;
  private looking?: Promise<void>;
  private stale = false;
  private over = false;

  constructor(
    readonly id: string,
    readonly mirror: Mirror,
    private readonly coordinator: Coordinator,
  ) {
    this.account = new Account(coordinator.budget, mirror.lines);
    this.knownBytes = Buffer.byteLength(mirror.text);
    this.ended = new Promise((resolve) => {
      this.end = (stopped) => {
        this.over = true;
        resolve(stopped);
      };
    });
  }

  post(): Promise<void> {
    return this.coordinator.store.post(this.id, this.mirror.text, this.coordinator.epoch);
  }

  /** Takes in whatever has changed. Calls that come meanwhile make one more look between them. */
  look(): void {
    this.stale = true;
    this.looking ??= this.lookWhileStale()
      .catch((error) => this.end(faultOf(error)))
      .finally(() => {
        this.looking = undefined;
        if (this.stale && !this.over) this.look();
      });
  }

  /** Takes in a whole log from the server, if it goes on from the coordinator's. */
  catchUp(text: string | null): boolean {
    if (!text?.startsWith(this.mirror.text)) return false;
    this.add(text.slice(this.mirror.text.length));
    return true;
  }

  /** `last` is the log as it stood when the match was taken off the server. */
  async close(last: string | null): Promise<void> {
    this.over = true;
    try {
      this.catchUp(last);
    } catch (error) {
      if (!(error instanceof LogError)) throw error;
    } finally {
      this.closeAttempt();
      await this.mirror.stored().finally(() => this.mirror.close());
    }
  }

  private async lookWhileStale(): Promise<void> {
    while (this.stale && !this.over) {
      this.stale = false;
      const sighting = await this.coordinator.store.look(this.id, this.holder, this.knownBytes);
      if (this.over) return;
      if (this.follow(sighting)) this.answer(sighting.fields);
      else await this.post();
    }
  }

  /** False if the server has lost some of the match, as one that restarts can. */
  private follow({ fields, from, length, text }: Sighting): boolean {
    if (!fields.has("attempt") || length < this.knownBytes) return false;
    if (from > 0) this.add(text);
    else if (!this.catchUp(text)) return false;
    const holder = fields.get("holder") ?? "";
    // The first holder that is seen may have calls in flight that an earlier coordinator granted.
    if (holder !== this.holder && this.holder !== "") this.closeAttempt();
    this.holder = holder;
    return true;
  }

  private add(text: string): void {
    this.account.hear(this.mirror.add(text));
    this.knownBytes += Buffer.byteLength(text);
  }

  private answer(fields: Sighting["fields"]): void {
    const ended = fields.get("ended");
    if (ended !== undefined) {
      this.end(this.mirror.summary ? null : (endedSchema.parse(JSON.parse(ended)) ?? NO_RESULT));
      return;
    }
    // With no holder, any ask is left over from an attempt that was voided.
    for (const [field, usd] of this.holder === "" ? [] : fields) {
      if (!field.startsWith("ask:") || this.answered.has(field)) continue;
      this.answered.add(field);
      const { signal } = this.attempt;
      this.grant(field.slice("ask:".length), Number(usd), signal).catch((error) => {
        if (!signal.aborted) this.end(stoppedBy(error));
      });
    }
  }

  private async grant(ticket: string, usd: number, signal: AbortSignal): Promise<void> {
    const { store, epoch } = this.coordinator;
    const { holder } = this;
    const granted = usd >= 0 && (await this.account.grant(usd, signal));
    await this.mirror.stored();
    await store.grant(this.id, holder, ticket, granted ? epoch : "");
  }

  private closeAttempt(): void {
    this.attempt.abort();
    this.attempt = new AbortController();
    this.answered.clear();
    this.account.closeAttempt();
  }
}
