export type FaultKind =
  | "unreachable"
  | "key"
  | "workspace"
  | "credit"
  | "model"
  | "tools"
  | "context"
  /** The server has no room for `max_tokens`, or for that and the prompt. */
  | "max_tokens"
  | "request"
  | "busy"
  | "outage"
  | "silence"
  /** The server could not parse what its model wrote. This one is the model's own fault. */
  | "unparsed";

interface FaultDetails {
  status?: number;
  /** Milliseconds that the provider asks to wait before a retry. */
  retryAfter?: number;
  /** Whether the provider rejected the request, or was never reached. Otherwise it may have done the work. */
  rejected?: boolean;
  /** For an `unparsed` fault, what the model wrote, as far as the server quotes it. */
  written?: string;
  /** The body that came with `status`. It may quote a key. */
  body?: unknown;
}

/** Why a call gave no reply. The message is the provider's, and may quote a key: see `explain`. */
export class ProviderFault extends Error {
  override name = "ProviderFault";
  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly details: FaultDetails = {},
  ) {
    super(message);
  }
}

/** Statuses mislead: no credit comes as 400 or 429. */
const PATTERNS: [FaultKind, RegExp][] = [
  ["workspace", /anthropic-workspace-id|workspace \S+ not found/i],
  ["credit", /insufficient_quota|billing_error|credit.balance|spend.limit|api usage limits/i],
  ["context", /context.(size|length|window)|prompt is too long|no user query found/i],
  ["tools", /not support tool|tool.use is not supported|--jinja|--enable-auto-tool-choice/i],
  ["key", /authentication_error|invalid_api_key|api.key.(is )?(not valid|invalid)/i],
  ["busy", /rate_limit|resource.unavailable|overloaded|loading model/i],
];

function kindOfStatus(status = 500): FaultKind {
  if (status === 401 || status === 403) return "key";
  if (status === 402) return "credit";
  if (status === 404) return "model";
  if (status === 429 || status === 529) return "busy";
  return status >= 500 || status === 408 || status === 409 ? "outage" : "request";
}

/** Servers wrap an error as a string, as `{error}` at any depth, or in an array. */
function innermost(body: unknown): Record<string, unknown> {
  if (typeof body === "string") return { message: body };
  const { error, 0: first } = Object(body);
  return error || first ? innermost(error ?? first) : Object(body);
}

/**
 * What the model wrote, if an error is Groq's, llama-server's or Ollama's for output that it could
 * not parse. The last two use much the same message, under status 400, for a request.
 */
function unparsedOutput(error: Record<string, unknown>, status = 500): string | undefined {
  if (error.code === "tool_use_failed") return String(error.failed_generation ?? "");
  if (status !== 500) return;
  const found =
    /failed to parse input at pos \d+:? ?(.*)|error parsing tool call(?:: raw='(.*)', err=)?/is.exec(
      String(error.message).slice(0, 100_000),
    );
  return found ? (found[1] ?? found[2] ?? "") : undefined;
}

const OUTPUT_LIMIT =
  /max_?(new_?|completion_?|output_?)?tokens|(in|for) the (completion|output)|\d output tokens/i;
const TOO_MANY =
  /too (large|big|high|many)|exceed|maximum|greater|less than|at most|range|<=|limit/i;

/** Groq and OpenAI count `max_tokens` toward a limit on tokens a minute, which no wait can lift. */
function refusesMaxTokens(words: string, status?: number): boolean {
  if (status === 413 || status === 429) return /request too large/i.test(words);
  return (status === 400 || status === 422) && OUTPUT_LIMIT.test(words) && TOO_MANY.test(words);
}

/** OpenRouter's own message says only that its provider failed, and `metadata` has the rest. */
function messageIn({ message, metadata }: Record<string, unknown>, whole: string): string {
  if (typeof message !== "string") return whole;
  const { raw, provider_name = "provider" } = Object(metadata);
  if (!raw) return message;
  return `${message}. ${provider_name}: ${typeof raw === "string" ? raw : JSON.stringify(raw)}`;
}

/** Reads an error that a provider sent, with a status or inside a reply. */
export function reportedFault(body: unknown, details: FaultDetails = {}): ProviderFault {
  const error = innermost(body);
  const whole = (typeof body === "string" ? body : (JSON.stringify(body) ?? "")).slice(0, 4000);
  const status = details.status ?? (typeof error.code === "number" ? error.code : undefined);
  const words = messageIn(error, whole).slice(0, 4000);
  const written = unparsedOutput(error, status);
  let kind = PATTERNS.find(([, sign]) => sign.test(whole))?.[0] ?? kindOfStatus(status);
  if (kind !== "credit" && refusesMaxTokens(words, status)) kind = "max_tokens";
  if (written !== undefined) kind = "unparsed";
  return new ProviderFault(kind, words, { ...details, status, written, rejected: true });
}

export function brokenStream(): ProviderFault {
  return new ProviderFault("outage", "the stream ended before the reply did");
}

/** Finds the fault in whatever an adapter or its SDK threw. */
export function faultOf(thrown: unknown): ProviderFault {
  if (thrown instanceof ProviderFault) return thrown;
  const { cause, fault, error, message } = Object(thrown);
  if (error) return reportedFault(error);
  if (fault ?? cause) return faultOf(fault ?? cause);
  return new ProviderFault("outage", String(message ?? thrown));
}
