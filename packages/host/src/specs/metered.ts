// Which of an exec: agent's keys the host keeps, so that the program's model calls go through it.
import { type AgentIdentity, isOutside } from "@tiltyard/engine";

export type MeteredVendor = "anthropic" | "openai";

/** The variables that hold a key whose calls can be metered. Codex has one of its own. */
export const METERED_KEYS = new Map<string, MeteredVendor>([
  ["ANTHROPIC_API_KEY", "anthropic"],
  ["OPENAI_API_KEY", "openai"],
  ["CODEX_API_KEY", "openai"],
]);

const OTHER_PROVIDERS = [
  "AI_GATEWAY",
  "AZURE(_AI|_OPENAI)?",
  "CEREBRAS",
  "COHERE",
  "DEEPSEEK",
  "FIREWORKS",
  "GEMINI",
  "GOOGLE(_AI|_GENAI|_GENERATIVE_AI)?",
  "GROQ",
  "MISTRAL",
  "OPENROUTER",
  "TOGETHER(_?AI)?",
  "XAI",
];
const OTHER_TOKENS = [
  "ANTHROPIC_AUTH_TOKEN",
  "AWS_BEARER_TOKEN_BEDROCK",
  "CLAUDE_CODE_OAUTH_TOKEN",
];

/** Keys to models whose calls the host cannot meter. Only `meter: false` hands one to a program. */
export const OTHER_MODEL_KEY = new RegExp(
  `^((${OTHER_PROVIDERS.join("|")})_API_KEY|${OTHER_TOKENS.join("|")})$`,
);

/** An agent that was stored by 0.1.0 has no `meter`, and its calls are in no log. */
export function isMetered({ hosting }: AgentIdentity): boolean {
  return hosting?.meter === true;
}

/** Whether an agent is an outside program, client or imported player, whose spending the host cannot see. */
export function isUnmetered(agent: AgentIdentity): boolean {
  return isOutside(agent) && !isMetered(agent);
}

const CREDENTIAL = /KEY|TOKEN(?!S|IZER)|SECRET|PASSWORD|CREDENTIAL|AUTH(?!OR)|^AWS_PROFILE$/i;

/** The variables of a program's `env` that are named like a credential, and that the host does not keep. */
export function unmeteredKeys(agent: AgentIdentity & { hosting?: { env?: string[] } }): string[] {
  const names = agent.hosting?.env ?? [];
  return names.filter(
    (name) => CREDENTIAL.test(name) && !(isMetered(agent) && METERED_KEYS.has(name)),
  );
}
