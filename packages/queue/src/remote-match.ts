import { LogError } from "@tiltyard/engine";
import type { Budget } from "@tiltyard/host";
import type { Stopped } from "@tiltyard/tournament";
import { stoppedBy } from "@tiltyard/tournament";
import { Grants, type Overrun } from "./grants.ts";
import type { LogReplica } from "./log-replica.ts";
import type { MatchState, MatchStore } from "./match-store.ts";
import { endedSchema } from "./protocol.ts";

/** What the matches of one run share. */
export interface Coordinator {
  store: MatchStore;
  budget: Budget;
  overrun: Overrun;
  /** Tells this coordinator's grants from those of one that was killed. */
  epoch: string;
}

const NO_RESULT: Stopped = { cause: "host", message: "A worker ended a match with no result." };

function stopFor(error: unknown): Stopped {
  if (!(error instanceof LogError)) return stoppedBy(error);
  return { cause: "host", message: `A worker sent a log that does not verify: ${error.message}` };
}

/** One match on the queue server, as its coordinator follows it. */
export class RemoteMatch {
  /** Null when the match has a verified result. */
  readonly ended: Promise<Stopped | null>;
  end: (stopped: Stopped | null) => void = () => {};

  private readonly grants: Grants;
  private readonly answered = new Set<string>();
  private holder = "";
  private attempt = new AbortController();
  private knownBytes: number;
  private syncing?: Promise<void>;
  private stale = false;
  private over = false;

  constructor(
    readonly id: string,
    readonly replica: LogReplica,
    private readonly coordinator: Coordinator,
  ) {
    this.grants = new Grants(coordinator.budget, replica.lines, coordinator.overrun);
    this.knownBytes = Buffer.byteLength(replica.text);
    this.ended = new Promise((resolve) => {
      this.end = (stopped) => {
        this.over = true;
        resolve(stopped);
      };
    });
  }

  post(): Promise<void> {
    const { store, epoch } = this.coordinator;
    return store.post(this.id, this.replica.text, epoch);
  }

  /** Reads whatever has changed. Any number of calls during a read cause one more read. */
  sync(): void {
    this.stale = true;
    this.syncing ??= this.syncWhileStale()
      .catch((error) => this.end(stopFor(error)))
      .finally(() => {
        this.syncing = undefined;
        if (this.stale && !this.over) this.sync();
      });
  }

  /** Copies the rest of the server's log, if that extends the coordinator's. */
  catchUp(text: string | null): boolean {
    if (!text?.startsWith(this.replica.text)) return false;
    this.add(text.slice(this.replica.text.length));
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
      await this.replica.stored().finally(() => this.replica.close());
    }
  }

  private async syncWhileStale(): Promise<void> {
    while (this.stale && !this.over) {
      this.stale = false;
      const state = await this.coordinator.store.read(this.id, this.holder, this.knownBytes);
      if (this.over) return;
      if (this.follow(state)) this.answer(state.fields);
      else await this.post();
    }
  }

  /** False if the server has lost some of the match, as one that restarts can. */
  private follow({ fields, from, length, text }: MatchState): boolean {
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
    this.grants.record(this.replica.add(text));
    this.knownBytes += Buffer.byteLength(text);
  }

  private answer(fields: MatchState["fields"]): void {
    const ended = fields.get("ended");
    if (ended !== undefined) {
      this.end(this.replica.summary ? null : (endedSchema.parse(JSON.parse(ended)) ?? NO_RESULT));
      return;
    }
    // With no holder, any request is left over from an attempt that was voided.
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
    const granted = usd >= 0 && (await this.grants.grant(usd, signal));
    await this.replica.stored();
    await store.grant(this.id, holder, ticket, granted ? epoch : "");
  }

  private closeAttempt(): void {
    this.attempt.abort();
    this.attempt = new AbortController();
    this.answered.clear();
    this.grants.closeAttempt();
  }
}
