import { setMaxListeners } from "node:events";
import { type Endpoint, explain, OutOfTime, ProviderFault } from "@tiltyard/agents";
import {
  type ProgramRequest,
  relayFree,
  safeText,
  unmeteredFeature,
  type WireFormat,
} from "@tiltyard/agents/relay";
import { messageOf, oneLine } from "@tiltyard/engine";
import { endpointOf } from "../../specs/model-agent.ts";
import { agentPricing } from "../../specs/model-price.ts";
import { clockOf } from "../clock.ts";
import { type Assignment, Stop } from "../driver.ts";
import type { Resources } from "../resources.ts";
import { makePaidCall } from "./paid-call.ts";
import type { ProxyReply } from "./proxy-reply.ts";
import { SeatHistory } from "./seat-history.ts";
import { modelAgent, type Upstream } from "./upstream.ts";

/** Milliseconds for which a reply is still read once the program has gone, to learn its cost. */
const TIME_TO_FINISH = 30_000;

/** Seconds in which a program may repeat a call whose reply broke off, at most. */
const TIME_TO_RETRY = 60;

/** A program that hangs up after this many milliseconds with no reply was kept waiting. */
const LONG_WAIT = 5000;

/** Replies in a row that may break off. */
const MAX_BROKEN_REPLIES = 3;

/** Faults that the program's own request may have caused, and that it may know how to handle. */
const REQUEST_FAULTS = new Set(["request", "context", "max_tokens", "tools", "model", "unparsed"]);

/** Makes the model calls of one seat's program, and decides who is to blame when one fails. */
export class SeatMeter {
  /** Whether the program has asked for any model call. */
  used = false;
  /** Why the program is not to blame if it exits now: its last request could not be served. */
  private refusal?: Stop;
  /** A reply that broke off, until a call succeeds. The seat's clock is paused meanwhile. */
  private broken?: { stop: Stop; count: number; end(): void };
  private readonly history: SeatHistory;
  private readonly calls = new Set<Promise<void>>();
  private readonly cancel = new AbortController();
  private readonly warned = new Set<string>();
  private readonly abort = () => this.cancel.abort();

  constructor(
    private readonly assignment: Assignment,
    private readonly resources: Resources,
  ) {
    this.history = new SeatHistory(assignment);
    setMaxListeners(0, this.cancel.signal);
    resources.signal?.addEventListener("abort", this.abort);
  }

  /** Notes that the program asked for what cannot be metered, and gives the reason for refusing it. */
  refuseUnmetered(what: string, quietly = false): string {
    const reason = `the cost of ${oneLine(what, 100)} cannot be metered, so it is refused. With meter: false the program gets the key itself, and no cap.`;
    this.refusal = new Stop("host", reason);
    if (!quietly && !this.warned.has(reason)) {
      this.warned.add(reason);
      this.resources.notify?.(`${this.assignment.agent.name}: ${reason}`, "warn");
    }
    return reason;
  }

  /** Stops the match if the program would play on without a reply that its provider broke off. */
  beforePlay(): void {
    if (this.broken && this.calls.size === 0) this.stop(this.broken.stop);
  }

  /** Why a program that has exited is not to blame, if it is not. */
  externalFault(): Stop | undefined {
    return this.broken?.stop ?? this.refusal;
  }

  async free(upstream: Upstream, request: ProgramRequest, answer: ProxyReply): Promise<void> {
    const endpoint = endpointOf(modelAgent(this.assignment.agent, upstream, "any"));
    const resume = this.assignment.match.clocks.pause(this.assignment.seat);
    // Node 20 garbage-collects an AbortSignal.timeout that only AbortSignal.any refers to.
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), TIME_TO_FINISH);
    const signal = AbortSignal.any([answer.closed, timeout.signal]);
    try {
      const text = await relayFree(endpoint, request, signal);
      const empty = !Object(request.body?.items).length;
      if (request.path.startsWith("/conversations") && empty) this.history.noteIds(text);
      answer.whole(200, text);
    } catch (error) {
      if (!(error instanceof ProviderFault)) throw error;
      const reason = explain(error, endpoint);
      const { status = 502, body } = error.details;
      if (!REQUEST_FAULTS.has(error.kind)) this.refusal = new Stop("provider", reason);
      // A refusal of a key tends to quote part of it.
      if (body === undefined || error.kind === "key") answer.refuse(status, reason);
      else answer.whole(status, safeText(body, endpoint));
    } finally {
      clearTimeout(timer);
      resume();
    }
  }

  async call(
    upstream: Upstream,
    format: WireFormat,
    request: Required<ProgramRequest>,
    answer: ProxyReply,
  ): Promise<void> {
    const { match, seat } = this.assignment;
    this.used = true;
    if (match.over || match.referee.hasForfeited(seat)) {
      return answer.refuse(400, "the match is over, so no more model calls are made.");
    }
    const feature = unmeteredFeature(request.body);
    if (feature) return answer.refuse(400, this.refuseUnmetered(feature));
    const { model } = request.body;
    if (typeof model !== "string" || !model.trim()) {
      return answer.refuse(400, "the request names no model.");
    }
    const recorded = this.history.takeReply(request);
    if (recorded) {
      this.history.noteIds(recorded.text);
      answer.write(recorded.type, recorded.text);
      return answer.end();
    }
    const resume = match.clocks.pause(seat);
    const call = this.forward(upstream, model, format, request, answer).finally(resume);
    this.calls.add(call);
    await call.finally(() => this.calls.delete(call));
  }

  /** Returns once every call is recorded or given up. */
  async close(): Promise<void> {
    const cause = this.assignment.match.stopped?.cause;
    const timer = setTimeout(this.abort, cause === "interrupted" ? 0 : TIME_TO_FINISH);
    await Promise.allSettled(this.calls);
    clearTimeout(timer);
    this.broken?.end();
    this.resources.signal?.removeEventListener("abort", this.abort);
  }

  private async forward(
    upstream: Upstream,
    name: string,
    format: WireFormat,
    request: Required<ProgramRequest>,
    answer: ProxyReply,
  ): Promise<void> {
    const { agent, match, seat } = this.assignment;
    const signal = AbortSignal.any([this.assignment.signal, answer.closed]);
    const start = performance.now();
    answer.closed.addEventListener("abort", () => {
      if (answer.started || performance.now() - start < LONG_WAIT) return;
      this.refusal = new Stop("provider", "the program gave up waiting for its model's reply.");
    });
    try {
      const model = modelAgent(agent, upstream, name);
      const flex = request.body.service_tier === "flex";
      const endpoint: Endpoint = { ...endpointOf(model), ...(flex && { tier: "flex" }) };
      const relayed = await makePaidCall({ ...this.assignment, signal }, this.resources, {
        model,
        endpoint,
        pricing: await agentPricing(model),
        format,
        request,
        stored: this.history,
        sink: (type, text) => answer.closed.aborted || answer.write(type, text),
        cancel: this.cancel.signal,
      });
      if (!answer.closed.aborted) this.refusal = undefined;
      if ("fault" in relayed) return this.fail(relayed.fault, endpoint, answer, relayed.flush);
      const { reply } = relayed.completion;
      this.history.noteIds(relayed.text);
      this.broken?.end();
      this.broken = undefined;
      // The log may have had no room for the reply, which must then not be acted on.
      if (match.stopped) return answer.refuse(400, match.stopped.message);
      if (reply.stop === "aborted") {
        this.refusal = new Stop("provider", `its model's reply ended with ${reply.detail}.`);
      }
      relayed.flush();
      answer.end();
    } catch (error) {
      if (error instanceof OutOfTime) {
        if (match.referee.toMove.includes(seat)) match.forfeit([seat], "timeout", error.message);
      } else if (error instanceof Stop || !(signal.aborted || this.cancel.signal.aborted)) {
        this.stop(error instanceof Stop ? error : new Stop("host", messageOf(error)));
      }
      answer.refuse(400, messageOf(error));
    }
  }

  private fail(
    fault: ProviderFault,
    endpoint: Endpoint,
    answer: ProxyReply,
    flush: () => void,
  ): void {
    const stop = new Stop("provider", explain(fault, endpoint));
    const { status = 400, body } = fault.details;
    if (fault.kind === "model") this.refusal = stop;
    if (!REQUEST_FAULTS.has(fault.kind)) {
      if (answer.started && fault.kind !== "silence") this.awaitRetry(stop);
      else this.stop(stop);
      answer.refuse(400, stop.message);
    } else if (body === undefined) {
      flush();
      answer.end();
    } else answer.whole(status, safeText(body, endpoint));
  }

  private awaitRetry(stop: Stop): void {
    const { match, seat } = this.assignment;
    const count = (this.broken?.count ?? 0) + 1;
    if (count >= MAX_BROKEN_REPLIES) this.stop(stop);
    const resume = match.clocks.pause(seat);
    const seconds = Math.min(TIME_TO_RETRY, Math.max(clockOf(match), 5));
    const timer = setInterval(() => this.beforePlay(), seconds * 1000);
    this.broken?.end();
    this.broken = {
      stop,
      count,
      end() {
        clearInterval(timer);
        resume();
      },
    };
  }

  private stop({ kind, message }: Stop): void {
    const { agent, match, seat } = this.assignment;
    // A seat that is out has no more say in the match.
    if (!match.referee.hasForfeited(seat)) match.stop(kind, `${agent.name}: ${message}`);
  }
}
