import type { FaultKind, ProviderFault } from "./fault.ts";
import type { Endpoint } from "./model.ts";
import { redact } from "./redact.ts";

function advice(
  { kind, details }: ProviderFault,
  endpoint: Endpoint,
): [what: string, remedy: string] {
  const { model, keyVariable } = endpoint;
  const ollama = endpoint.kind === "ollama";
  if (kind === "context" && (details.status === 413 || details.status === 429)) {
    const remedy = "Raise the account's limit, or send less: memory=turn, a shorter strategy.";
    return ["allows too few tokens for the prompt", remedy];
  }
  const advices: Record<FaultKind, [string, string]> = {
    unreachable: [
      "cannot be reached",
      ollama
        ? "Start it with `ollama serve`, or set OLLAMA_HOST."
        : "Check the address, and that the server is up.",
    ],
    key: keyVariable
      ? [`refused the key in ${keyVariable}`, "Put a valid key there."]
      : ["wants a key", "Name the variable that holds it with key_env, and give a price."],
    workspace: [
      `needs a workspace for the key in ${keyVariable}`,
      "Set ANTHROPIC_WORKSPACE_ID to its id, which the Claude Console shows under Settings, Workspaces.",
    ],
    credit: ["says that the account is out of credit", "Add credit or raise its spending limit."],
    model: [
      `does not know the model "${model}"`,
      ollama
        ? `Fetch it with \`ollama pull ${model}\`.`
        : "Check its name, and the path in the address, which often ends in /v1.",
    ],
    tools: [
      `cannot call tools with "${model}"`,
      "Add reply=text, which sends no tool. For tools, llama-server needs --jinja, and vLLM --enable-auto-tool-choice.",
    ],
    context: [
      "has too small a context for the prompt",
      `Raise it (${ollama ? "OLLAMA_CONTEXT_LENGTH for the server, or num_ctx for the model" : "-c for llama-server, num_ctx for Ollama"}), or send less: memory=turn, a shorter strategy.`,
    ],
    max_tokens: [
      "has no room for max_tokens",
      "Lower max_tokens, or leave it out so that it is fitted to the server.",
    ],
    request: [
      "refused the request",
      "If it names a setting, such as temperature, effort or max_tokens, change or drop that.",
    ],
    busy: ["is busy or limits the rate", "Try later, or lower concurrency."],
    outage: ["failed", "Try later."],
    silence: ["went silent", "If the model is only slow, raise --clock or lower effort."],
    unparsed: ["could not parse the model's tool call", "Try reply=text or constrain=true."],
  };
  return advices[kind];
}

/** The provider's message on one line, without the key. */
export function quote({ kind, message, details }: ProviderFault, { key }: Endpoint): string {
  // A refusal of a key tends to quote part of it, which no search for the whole would find.
  const words = kind === "key" && details.status !== 403 ? "" : message;
  const line = redact(words, key)
    .slice(0, 400)
    .replace(/[\s\p{C}]+/gu, " ");
  return `${details.status ?? ""} ${line}`.trim();
}

/** What went wrong and what to change, safe for a log or a terminal. */
export function explain(fault: ProviderFault, endpoint: Endpoint): string {
  const [what, remedy] = advice(fault, endpoint);
  const words = quote(fault, endpoint);
  return `${new URL(endpoint.url).origin} ${what}${words && ` (${words})`}. ${remedy}`;
}
