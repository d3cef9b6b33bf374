import { z } from "zod";
import { plainName, readArguments } from "../call-repairs.ts";
import { ProviderFault, reportedFault } from "../fault.ts";
import { jsonObject } from "../json.ts";
import type { Completion, Reply, Served, Tokens, ToolCall } from "../model.ts";
import type { EventReader } from "./events.ts";

// Compatible servers agree on little, so any field may be missing or null.
const count = z.number().min(0).nullish();
const words = z.string().nullish();

const callPiece = z.looseObject({
  index: count,
  id: words,
  function: z.object({ name: words, arguments: z.unknown().optional() }).nullish(),
});

const messagePiece = z.looseObject({
  content: z.union([words, z.array(z.looseObject({ text: words }))]).optional(),
  tool_calls: z.array(callPiece).nullish(),
});

const usageSchema = z.object({
  prompt_tokens: count,
  completion_tokens: count,
  total_tokens: count,
  // OpenRouter's. Other servers give `cost` other shapes.
  cost: count.catch(null),
  is_byok: z.boolean().nullish().catch(null),
  cost_details: z.object({ upstream_inference_cost: count }).nullish().catch(null),
  completion_tokens_details: z.object({ reasoning_tokens: count }).nullish().catch(null),
  prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
});

const choiceSchema = z.object({
  delta: messagePiece.nullish(),
  message: messagePiece.nullish(),
  finish_reason: words,
  error: z.unknown().optional(),
});

const chunkSchema = z.object({
  choices: z.array(choiceSchema).nullish(),
  usage: usageSchema.nullish(),
  model: words.catch(null),
  provider: words.catch(null),
  system_fingerprint: words.catch(null),
  service_tier: words.catch(null),
});

/** The endings that are known to be the model's own, in the spellings of various servers. */
const ENDINGS: [RegExp, Reply["stop"]][] = [
  [
    /^(stop|stop_sequence|eos|eos_token|end|end_turn|complete|tool_calls?|tool_use|function_call)$/i,
    undefined,
  ],
  [/^(length|max_tokens)$/i, "truncated"],
  [/^(content_filter|refusal)/i, "refusal"],
  [/malformed_function_call/i, "malformed"],
];

const CALLED = /^(tool_calls?|tool_use|function_call)$/i;

/** The fields in which servers send thinking. */
const THINKING = [
  "reasoning_content",
  "reasoning",
  "reasoning_text",
  "thinking",
  "reasoning_details",
];

/** The text in a string, in a block, or in a list of blocks. */
function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(textOf).join("");
  const { text, summary, thinking } = Object(value);
  return value ? textOf(text ?? summary ?? thinking) : "";
}

/** Broken JSON in the history would make the server refuse every later request. */
function validArguments(given: string): string {
  const { input, repaired } = readArguments(given);
  return input && !repaired ? given : JSON.stringify(input ?? {});
}

/** Fields that no standard names, such as reasoning and its signatures. Servers want them back. */
type Extras = Map<string, unknown>;

function addExtras(extras: Extras, piece: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(piece)) {
    const before = extras.get(name);
    if (typeof before === "string" && typeof value === "string") extras.set(name, before + value);
    else if (Array.isArray(before) && Array.isArray(value)) before.push(...value);
    else if (value !== null) extras.set(name, value);
  }
}

/** Gathers a Chat Completions reply, from the chunks of a stream or from one whole body. */
export class ChatReply implements EventReader {
  phase: EventReader["phase"] = "waiting";
  private finish?: string;
  private readonly served: Partial<Served> = {};
  /** Thinking that came as parts of the content, as Mistral sends it. */
  private thoughts = "";
  private started = false;
  private tier?: string;
  private text = "";
  private usage?: z.infer<typeof usageSchema>;
  private readonly extras: Extras = new Map();
  private readonly calls: (ToolCall & { index?: number | null; extras: Extras })[] = [];
  private readonly repairs = new Set<string>();

  /** `onChunk` is called for each piece of the model's reply. */
  constructor(private readonly onChunk: () => void) {}

  take(data: string): void {
    if (data === "[DONE]") this.phase = "closed";
    else if (this.add(jsonObject(data))) this.onChunk();
  }

  /** Says whether the chunk held any of the model's reply. */
  add(chunk: unknown): boolean {
    if (Object(chunk).error) throw reportedFault(chunk);
    const parsed = chunkSchema.safeParse(chunk);
    if (!parsed.success) throw new ProviderFault("outage", "the reply is not a chat completion");
    const [choice] = parsed.data.choices ?? [];
    this.usage = parsed.data.usage ?? this.usage;
    this.tier = parsed.data.service_tier ?? this.tier;
    this.served.model ||= parsed.data.model || undefined;
    this.served.host ||= parsed.data.provider || undefined;
    this.served.fingerprint ||= parsed.data.system_fingerprint || undefined;
    if (!choice) return false;
    if (choice.error) throw reportedFault(choice.error);
    this.started = true;
    this.finish = choice.finish_reason || this.finish;
    const { role: _, content, tool_calls, ...extras } = choice.delta ?? choice.message ?? {};
    const parts = Array.isArray(content) ? content : [{ text: content }];
    for (const part of parts) {
      if ("type" in part && /think|reason/.test(String(part.type))) this.thoughts += textOf(part);
      else this.text += part.text ?? "";
    }
    addExtras(this.extras, extras);
    for (const [place, piece] of (tool_calls ?? []).entries()) {
      this.addCall(choice.delta ? piece : { ...piece, index: place });
    }
    const thought = THINKING.some((name) => textOf(extras[name])) || this.thoughts !== "";
    if (this.finish) this.phase = "finished";
    else if (this.text || this.calls.length > 0) this.phase = "writing";
    else if (thought) this.phase = "thinking";
    return Boolean(content || tool_calls?.length || Object.values(extras).some(Boolean));
  }

  /** `taken` holds the ids of the conversation's earlier calls. */
  complete(taken: Set<string>): Completion {
    if (!this.started) {
      const rejected = !this.usage?.prompt_tokens;
      throw new ProviderFault("outage", "the reply holds no choice", { rejected });
    }
    for (const call of this.calls) {
      for (let number = taken.size; call.id === "" || taken.has(call.id); number++) {
        // Nine letters and digits, which is all that Mistral's templates accept.
        call.id = `call${String(number).padStart(5, "0")}`;
        this.repairs.add("missing or repeated call id");
      }
      taken.add(call.id);
    }
    // A server may send the same thinking in several forms.
    const thinking = THINKING.map((name) => textOf(this.extras.get(name))).find(Boolean);
    const lost = !thinking && !this.thoughts && this.lostCall();
    const stop = lost ? "aborted" : this.stop();
    const reply: Reply = {
      text: this.text,
      thinking: thinking ?? (this.thoughts || undefined),
      calls: this.calls.map(({ index: _, extras: __, ...call }) => call),
      stop,
      detail: lost
        ? `${this.finish} and sent no call`
        : stop === "aborted"
          ? this.finish
          : undefined,
      repairs: [...this.repairs],
      native: this.message(),
    };
    const { model } = this.served;
    const served = model ? { ...this.served, model } : undefined;
    return { reply, tokens: this.tokens(), tier: this.tier, served, unexplained: !this.finish };
  }

  /** What OpenRouter charged. With the user's own key for the host, that host charges too. */
  cost(): number | undefined {
    const { cost, is_byok, cost_details } = this.usage ?? {};
    if (typeof cost !== "number") return;
    return cost + (is_byok ? (cost_details?.upstream_inference_cost ?? 0) : 0);
  }

  /** The server says that its model made a call, and sent nothing of what the model wrote. */
  private lostCall(): boolean {
    return CALLED.test(this.finish ?? "") && this.calls.length === 0 && this.text.trim() === "";
  }

  private stop(): Reply["stop"] {
    const { finish, calls, text } = this;
    if (this.extras.get("refusal")) return "refusal";
    if (finish)
      return (ENDINGS.find(([form]) => form.test(finish)) ?? [finish, "aborted" as const])[1];
    // Some servers never give a reason, so a reply that looks whole is taken to be.
    const last = calls.at(-1);
    return (last ? readArguments(last.arguments).input : text.trim()) ? undefined : "aborted";
  }

  private addCall({ index, id, type: _, function: piece, ...extras }: z.infer<typeof callPiece>) {
    const given = piece?.arguments ?? "";
    if (typeof given !== "string") this.repairs.add("arguments as an object");
    const more = typeof given === "string" ? given : JSON.stringify(given);
    const name = piece?.name ?? "";
    let call = this.calls.findLast((earlier) => earlier.index === index);
    const placeholder = (more === "{}" || call?.arguments === "{}") && (!id || id === call?.id);
    // Some servers give every call the same index, or none. A name after arguments starts a new call.
    if (!call || (name && !placeholder && jsonObject(call.arguments))) {
      call = { index, id: "", name: "", arguments: "", extras: new Map() };
      this.calls.push(call);
    }
    call.id ||= id ?? "";
    call.name = name.startsWith(call.name) ? name : call.name + name;
    // Some send all the arguments so far in each piece.
    if (call.arguments.startsWith("{") && more.startsWith(call.arguments)) {
      this.repairs.add("arguments sent again");
      call.arguments = more;
    } else call.arguments += more;
    addExtras(call.extras, extras);
  }

  private message(): object {
    const tool_calls = this.calls.map(({ id, name, arguments: given, extras }) => ({
      ...Object.fromEntries(extras),
      id,
      type: "function",
      function: { name: plainName(name) || "unnamed", arguments: validArguments(given) },
    }));
    return {
      ...Object.fromEntries(this.extras),
      role: "assistant",
      content: this.text,
      ...(tool_calls.length > 0 && { tool_calls }),
    };
  }

  private tokens(): Tokens {
    const { prompt_tokens, completion_tokens, total_tokens, prompt_tokens_details } =
      this.usage ?? {};
    const input = prompt_tokens ?? 0;
    const written = completion_tokens ?? 0;
    const reasoning = this.usage?.completion_tokens_details?.reasoning_tokens ?? undefined;
    const leftOut = reasoning && reasoning > written ? reasoning : 0;
    return {
      input,
      // Some servers leave thinking out of the completion's count, and may or may not total it.
      output: Math.max(written + leftOut, input && (total_tokens ?? 0) - input),
      reasoning,
      cache_read: prompt_tokens_details?.cached_tokens ?? undefined,
      cache_write: prompt_tokens_details?.cache_write_tokens ?? undefined,
    };
  }
}
