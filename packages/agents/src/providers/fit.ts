import { faultOf, ProviderFault } from "../fault.ts";
import type { Adjustments, ModelSettings } from "../model.ts";

/** With less room than this, a reply that is cut off would be the server's fault. */
const MIN_TOKENS = 256;

/** What a chat template may add to a prompt. */
const TEMPLATE_TOKENS = 256;

const STATED_LIMIT =
  /(?:context length (?:is|of)|\blimit:?|max_model_len=\D*|or equal to|<=|at most|\[1,|\d >) ?`?(\d+)/i;
const COUNTS_PROMPT = /context length|max_model_len|too large for|input/i;

/** A refusal that asks for a field is not answered by leaving it out. */
const FIELD_REQUIRED = /must be passed back|missing/i;

/**
 * Fits one seat's requests to a server that refuses a default of ours: the default `max_tokens`,
 * or a field that has no effect on play. What the user has set is never changed.
 */
export class RequestFit {
  maxTokens: number;
  private readonly dropped = new Set<string>();
  private readonly sent = new Map<string, RegExp | undefined>();

  constructor(private readonly settings: ModelSettings) {
    this.maxTokens = settings.max_tokens;
  }

  /** Whether to send an optional field. `sign` knows a refusal of it that may not name it. */
  allows(field: string, sign?: RegExp): boolean {
    if (!this.dropped.has(field)) this.sent.set(field, sign);
    return !this.dropped.has(field);
  }

  /** What differs from the usual request, for the log. */
  get adjustments(): Adjustments | undefined {
    const lowered = this.maxTokens !== this.settings.max_tokens;
    if (!lowered && this.dropped.size === 0) return undefined;
    return {
      ...(lowered && { max_tokens: this.maxTokens }),
      ...(this.dropped.size > 0 && { dropped: [...this.dropped] }),
    };
  }

  /** Builds and sends a request until the server takes it. One that it refuses costs nothing. */
  async send<Request, Answer>(
    build: () => Request,
    post: (request: Request) => Promise<Answer>,
  ): Promise<Answer> {
    for (;;) {
      this.sent.clear();
      const request = build();
      try {
        return await post(request);
      } catch (error) {
        const fault = faultOf(error);
        if (fault.kind === "max_tokens") this.lower(fault, JSON.stringify(request).length);
        else if (!this.drop(fault)) throw error;
      }
    }
  }

  /** Goes to the limit that the server states, less a generous guess at the prompt, or halves. */
  private lower(fault: ProviderFault, requestSize: number): void {
    const { message, details } = fault;
    if (this.settings.fixed_max_tokens) throw fault;
    const limit = Number(STATED_LIMIT.exec(message)?.[1]);
    const room =
      limit - (COUNTS_PROMPT.test(message) ? Math.ceil(requestSize / 2) + TEMPLATE_TOKENS : 0);
    const fits = room < this.maxTokens && room >= Math.max(limit / 2, MIN_TOKENS);
    const next = fits ? room : Math.floor(this.maxTokens / 2);
    if (next < MIN_TOKENS) throw new ProviderFault("context", message, details);
    this.maxTokens = next;
  }

  private drop({ kind, message, details }: ProviderFault): boolean {
    const { status } = details;
    if (kind !== "request" || (status !== 400 && status !== 422)) return false;
    const words = new Set(message.split(/\W+/));
    for (const [field, sign] of this.sent) {
      if (sign ? !sign.test(message) : !words.has(field) || FIELD_REQUIRED.test(message)) continue;
      this.dropped.add(field);
      return true;
    }
    return false;
  }
}
