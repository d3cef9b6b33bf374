import { z } from "zod";
import { ProviderFault, reportedFault } from "../fault.ts";
import { jsonObject } from "../json.ts";
import type { Completion, Reply, Tokens, ToolCall } from "../model.ts";

// Compatible servers agree on little, so any field may be missing or null.
const count = z.number().min(0).nullish();
const words = z.string().nullish();

const callPiece = z.looseObject({
  index: count,
  id: words,
  function: z.object({ name: words, arguments: z.unknown().optional() }).nullish(),
});

const messagePiece = z.looseObject({
  content: z.union([words, z.array(z.object({ text: words }))]).optional(),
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
  prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
});

const choiceSchema = z.object({
  delta: messagePiece.nullish(),
  message: messagePiece.nullish(),
  finish_reason: words,
});

const chunkSchema = z.object({
  choices: z.array(choiceSchema).nullish(),
  usage: usageSchema.nullish(),
  service_tier: words.catch(null),
});

const STOPS = new Map<unknown, Reply["stop"]>([
  ["length", "truncated"],
  ["content_filter", "refusal"],
]);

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
export class ChatReply {
  finish?: string;
  private started = false;
  private tier?: string;
  private text = "";
  private usage?: z.infer<typeof usageSchema>;
  private readonly extras: Extras = new Map();
  private readonly calls: (ToolCall & { index?: number | null; extras: Extras })[] = [];
  private readonly repairs = new Set<string>();

  /** Says whether the chunk held any of the model's reply. */
  add(chunk: unknown): boolean {
    if (Object(chunk).error) throw reportedFault(chunk);
    const parsed = chunkSchema.safeParse(chunk);
    if (!parsed.success) throw new ProviderFault("outage", "the reply is not a chat completion");
    const [choice] = parsed.data.choices ?? [];
    this.usage = parsed.data.usage ?? this.usage;
    this.tier = parsed.data.service_tier ?? this.tier;
    if (!choice) return false;
    this.started = true;
    this.finish = choice.finish_reason || this.finish;
    const { role: _, content, tool_calls, ...extras } = choice.delta ?? choice.message ?? {};
    const parts = Array.isArray(content) ? content : [{ text: content }];
    for (const { text } of parts) this.text += text ?? "";
    addExtras(this.extras, extras);
    for (const [place, piece] of (tool_calls ?? []).entries()) {
      this.addCall(choice.delta ? piece : { ...piece, index: place });
    }
    return Boolean(content || tool_calls?.length || Object.values(extras).some(Boolean));
  }

  /** `taken` holds the ids of the conversation's earlier calls. */
  complete(taken: Set<string>): Completion {
    if (!this.started || this.finish === "error") {
      const turnedAway = !this.started && !this.usage?.prompt_tokens;
      throw new ProviderFault("outage", "the reply holds no choice", { turnedAway });
    }
    for (const call of this.calls) {
      for (let number = taken.size; call.id === "" || taken.has(call.id); number++) {
        // Nine letters and digits, which is all that Mistral's templates accept.
        call.id = `call${String(number).padStart(5, "0")}`;
        this.repairs.add("missing or repeated call id");
      }
      taken.add(call.id);
    }
    const thinking = this.extras.get("reasoning_content") ?? this.extras.get("reasoning");
    const reply: Reply = {
      text: this.text,
      thinking: typeof thinking === "string" ? thinking : undefined,
      calls: this.calls.map(({ index: _, extras: __, ...call }) => call),
      stop: this.extras.get("refusal") ? "refusal" : STOPS.get(this.finish),
      repairs: [...this.repairs],
      native: this.message(),
    };
    return { reply, tokens: this.tokens(), tier: this.tier };
  }

  /** What OpenRouter charged. With the user's own key for the host, that host charges too. */
  cost(): number | undefined {
    const { cost, is_byok, cost_details } = this.usage ?? {};
    if (typeof cost !== "number") return;
    return cost + (is_byok ? (cost_details?.upstream_inference_cost ?? 0) : 0);
  }

  private addCall({ index, id, type: _, function: piece, ...extras }: z.infer<typeof callPiece>) {
    let call = this.calls.findLast((earlier) => earlier.index === index);
    // Some servers give every call the same index, or none. A name after arguments starts anew.
    if (!call || (piece?.name && jsonObject(call.arguments))) {
      call = { index, id: "", name: "", arguments: "", extras: new Map() };
      this.calls.push(call);
    }
    call.id ||= id ?? "";
    call.name ||= piece?.name ?? "";
    const given = piece?.arguments ?? "";
    if (typeof given !== "string") this.repairs.add("arguments as an object");
    call.arguments += typeof given === "string" ? given : JSON.stringify(given);
    addExtras(call.extras, extras);
  }

  private message(): object {
    const tool_calls = this.calls.map(({ id, name, arguments: given, extras }) => ({
      ...Object.fromEntries(extras),
      id,
      type: "function",
      // Broken JSON in the history would make the server refuse every later request.
      function: { name: name || "unnamed", arguments: jsonObject(given) ? given : "{}" },
    }));
    return {
      ...Object.fromEntries(this.extras),
      role: "assistant",
      content: this.text || null,
      ...(tool_calls.length > 0 && { tool_calls }),
    };
  }

  private tokens(): Tokens {
    const { prompt_tokens, completion_tokens, total_tokens, prompt_tokens_details } =
      this.usage ?? {};
    const input = prompt_tokens ?? 0;
    return {
      input,
      // Some servers leave thinking out of the completion's count, but not out of the total.
      output: Math.max(completion_tokens ?? 0, input && (total_tokens ?? 0) - input),
      cache_read: prompt_tokens_details?.cached_tokens ?? undefined,
      cache_write: prompt_tokens_details?.cache_write_tokens ?? undefined,
    };
  }
}
