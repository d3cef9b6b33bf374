import { type Bill, billOf } from "./bill.ts";
import type { CallLimit } from "./call-limit.ts";
import { explain, quote } from "./explain.ts";
import { ProviderFault } from "./fault.ts";
import type { Question } from "./loop.ts";
import type { Adapter, Completion, Conversation, Endpoint, Reply } from "./model.ts";
import { type Pricing, worstCost } from "./prices.ts";
import { promptSize } from "./prompt-size.ts";
import { type ReplyMode, readMove } from "./read-move.ts";
import { redactCompletion } from "./redact.ts";
import { withRetries } from "./retry.ts";
import { FLEX_WAIT } from "./retry-delay.ts";
import { separateThinking } from "./thinking.ts";
import { TruncationCheck } from "./truncation.ts";
import { TurnClock } from "./turn-clock.ts";

/** A finished call, as a log holds it. */
type CallRecord = Bill &
  Pick<Completion, "served" | "adjusted"> & {
    prompt: string;
    reply: Reply & { move?: string; say?: string; cause?: string };
    ms: number;
    /** Why the reply was never acted on. */
    discarded?: string;
  };

/** The money reserved for one attempt. Exactly one of these methods is called. */
export interface Reservation {
  /** Returns once the call is stored. */
  record(call: CallRecord): Promise<void>;
  /** The provider did no work. */
  release(reason: string): Promise<void>;
  /** What the provider did is unknown, so the whole reservation is spent. */
  abandon(): void;
}

interface ModelClientOptions {
  adapter: Adapter;
  endpoint: Endpoint;
  pricing: Pricing;
  maxTokens: number;
  limit: CallLimit;
  /** Seconds for each turn. */
  clock: number;
  /** Ends every wait, and lets no new call start. */
  signal: AbortSignal;
  /** Aborts a call that is in flight. */
  cancel: AbortSignal;
  /** Reserves the most that an attempt can cost, and returns once that is stored. */
  reserve(question: Question, usd: number): Promise<Reservation>;
  notify?(message: string): void;
}

/** Makes one seat's model calls: each within the limit, the budget and the clock, and retried. */
export class ModelClient {
  private turn?: { number: number; clock: TurnClock };
  private readonly truncation: TruncationCheck;

  constructor(private readonly options: ModelClientOptions) {
    this.truncation = new TruncationCheck(options.endpoint);
  }

  /** Throws OutOfTime for the model's fault, and a ProviderFault once retries are used up. */
  async ask(question: Question): Promise<Reply> {
    const { endpoint } = this.options;
    const queueing = endpoint.tier === "flex" ? FLEX_WAIT : 0;
    if (this.turn?.number !== question.turn) {
      this.turn = { number: question.turn, clock: new TurnClock(this.options.clock, queueing) };
    }
    const { clock } = this.turn;
    return withRetries(this.options, () => this.tryOnce(question, clock));
  }

  private async tryOnce(question: Question, clock: TurnClock): Promise<Reply> {
    const { adapter, endpoint, pricing, maxTokens, signal } = this.options;
    const { conversation } = question;
    const worst = worstCost(pricing, promptSize(conversation).bytes, maxTokens);
    const reservation = await this.options.reserve(question, worst);
    if (signal.aborted) await reservation.release("The call was never made.");
    signal.throwIfAborted();

    const start = performance.now();
    const mode = modeOf(conversation);
    const received = await clock
      .time(this.options.cancel, (deadline, onChunk) =>
        adapter.complete(conversation, deadline, onChunk),
      )
      .catch(async (error): Promise<Completion> => {
        const fault = error instanceof ProviderFault ? error : undefined;
        if (fault?.kind === "unparsed") return unparsed(fault, endpoint, mode);
        if (fault?.details.rejected) await reservation.release(quote(fault, endpoint));
        else reservation.abandon();
        throw error;
      });
    const ms = Math.round(performance.now() - start);

    const completion = redactCompletion(received, endpoint.key);
    const { served, adjusted } = completion;
    const reply = separateThinking(
      markTruncated(completion, adjusted?.max_tokens ?? maxTokens, mode),
    );
    const discarded = this.faultIn(question, { ...completion, reply });
    const { move, say, cause, repairs } = readMove(reply, mode);
    const read = { move: move || undefined, say, cause };
    await reservation.record({
      prompt: question.news,
      reply: {
        ...reply,
        ...(!discarded && read),
        repairs: repairs.length > 0 ? repairs : undefined,
      },
      ...billOf(promptSize(conversation).characters, completion, pricing, worst),
      ms,
      served,
      adjusted,
      discarded: discarded && explain(discarded, endpoint),
    });
    if (!discarded) return reply;
    clock.refund();
    throw discarded;
  }

  /** A model that was stopped by its server, or did not see its whole prompt, is not to blame. */
  private faultIn({ conversation }: Question, completion: Completion): ProviderFault | undefined {
    const { reply, tokens } = completion;
    if (reply.stop === "aborted") {
      return new ProviderFault("outage", `it ended the reply with ${reply.detail ?? "no reason"}`);
    }
    if (reply.stop !== "overflow" && !this.truncation.wasTruncated(conversation, completion))
      return;
    const sent = promptSize(conversation).characters;
    const words = `a prompt of ${sent} characters filled it or was truncated, at ${tokens.input} tokens`;
    return new ProviderFault("context", words);
  }
}

/** What a server could not parse may still be a plain call, if its error quotes it. */
function unparsed(fault: ProviderFault, endpoint: Endpoint, mode: ReplyMode): Completion {
  const text = fault.details.written ?? "";
  const reply: Reply = { text, calls: [], detail: quote(fault, endpoint) };
  if (readMove(reply, mode).cause) reply.stop = "malformed";
  return { reply, tokens: { input: 0, output: 0 } };
}

function modeOf({ tool, format }: Conversation): ReplyMode {
  return { reply: tool ? "tool" : "text", constrain: format !== undefined };
}

/** Gives a reply the `stop` that its server left out. */
function markTruncated(
  { reply, tokens, unexplained }: Completion,
  maxTokens: number,
  mode: ReplyMode,
): Reply {
  if (reply.stop) return reply;
  const { cause } = readMove(reply, mode);
  // llama-server calls a reply complete that it cut at the limit. A cut line may look whole.
  const cut = cause
    ? tokens.output >= maxTokens
    : mode.reply === "text" && tokens.output === maxTokens;
  if (cut) return { ...reply, stop: "truncated" };
  // The model may have been about to write its move.
  return (cause === "prose" || cause === "blank") && unexplained
    ? { ...reply, stop: "aborted" }
    : reply;
}
