export type FaultKind =
  | "unreachable"
  | "key"
  | "workspace"
  | "credit"
  | "model"
  | "tools"
  | "context"
  | "request"
  | "busy"
  | "outage"
  | "silence"
  /** The server could not parse what its model wrote. This one is the model's own fault. */
  | "unparsed";

interface Circumstances {
  status?: number;
  /** Milliseconds that the provider asks to be left alone. */
  retryAfter?: number;
  /** Whether the provider said no, or was never reached. Otherwise it may have done the work. */
  turnedAway?: boolean;
}

/** Why a call gave no reply. The message is the provider's, and may quote a key: see `explain`. */
export class ProviderFault extends Error {
  override name = "ProviderFault";
  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly circumstances: Circumstances = {},
  ) {
    super(message);
  }
}

/** Statuses mislead: no credit comes as 400 or 429, and a model's bad output as 500. */
const SIGNS: [FaultKind, RegExp][] = [
  ["workspace", /anthropic-workspace-id|workspace \S+ not found/i],
  ["credit", /insufficient_quota|billing_error|credit.balance|spend.limit|api usage limits/i],
  ["unparsed", /error parsing tool call|failed to parse (input|tool call)|tool_use_failed/i],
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
function innermost(body: unknown): { message?: unknown; code?: unknown } {
  if (typeof body === "string") return { message: body };
  const { error, 0: first, message, code } = Object(body);
  return error || first ? innermost(error ?? first) : { message, code };
}

/** Reads an error that a provider sent, with a status or inside a reply. */
export function reportedFault(body: unknown, circumstances: Circumstances = {}): ProviderFault {
  const { message, code } = innermost(body);
  const whole = (typeof body === "string" ? body : (JSON.stringify(body) ?? "")).slice(0, 4000);
  const status = circumstances.status ?? (typeof code === "number" ? code : undefined);
  const kind = SIGNS.find(([, sign]) => sign.test(whole))?.[0] ?? kindOfStatus(status);
  const words = typeof message === "string" ? message : whole;
  return new ProviderFault(kind, words, { ...circumstances, status, turnedAway: true });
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
