import type { Act } from "./data.ts";

const PRIVATE = "prompts, replies, thinking, notes, refused moves, errors and the agents' specs";

/** What a page holds or leaves out, for its foot and for the command that writes it. */
export function describeRedaction(redact: boolean): string {
  return redact ? `Private text is left out: ${PRIVATE}.` : `It includes private text: ${PRIVATE}.`;
}

export function redactedAct(act: Act): Act {
  const forfeit = act.forfeit && { reason: act.forfeit.reason };
  const attempts = act.attempts.map((attempt) => ({ ...attempt, words: undefined }));
  return { ...act, forfeit, attempts, note: undefined };
}
