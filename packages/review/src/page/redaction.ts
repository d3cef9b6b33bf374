import type { AgentIdentity } from "@tiltyard/engine";
import type { Act, Attempt, Redaction } from "./data.ts";

const SETUP = "system prompts, specs, programs' calls and errors";
const WORDS = "turn prompts, replies, thinking, notes and refused moves";

/** What a page holds and leaves out, for its foot and for the command that writes it. */
export function describeRedaction(redact: Redaction): string {
  if (redact === true) return `Private text is left out: ${WORDS}; ${SETUP}.`;
  if (redact === false) return `It includes private text: ${WORDS}; ${SETUP}.`;
  return `It includes private text: ${WORDS}. It leaves out ${SETUP}.`;
}

function withoutSetup(attempt: Attempt, { spec }: AgentIdentity): Attempt {
  if (attempt.type !== "call") return attempt;
  // A program writes its own prompts, and its replies may hold its commands and files.
  const words = spec.startsWith("exec:") ? undefined : attempt.words;
  return { ...attempt, words: words && { ...words, system: undefined } };
}

export function redactedAct(act: Act, agent: AgentIdentity, redact: Redaction): Act {
  if (!redact) return act;
  const forfeit = act.forfeit && { reason: act.forfeit.reason };
  if (redact === "setup") {
    return { ...act, forfeit, attempts: act.attempts.map((one) => withoutSetup(one, agent)) };
  }
  const attempts = act.attempts.map((attempt) => ({ ...attempt, words: undefined }));
  return { ...act, forfeit, attempts, note: undefined };
}
