import type { Chooser, Observation } from "@tiltyard/agents";
import { ATTEMPTS, NOTE_LIMIT } from "@tiltyard/engine";
import { z } from "zod";

/** Longer text would be cut by the referee anyway, and could pass the limit on a request's size. */
const cut = (length: number) => z.string().transform((text) => text.slice(0, length));

const move = z.union([cut(500), z.number().transform(String)]);
const submission = z.object({
  move,
  say: cut(2500).optional(),
  to: move.optional(),
  note: cut(NOTE_LIMIT).optional(),
});
const choice = z.union([z.null(), move, submission]);

/** Makes a user's function throw where it would otherwise be asked again without end. */
export function checkedChooser(choose: Chooser) {
  let refusals = 0;
  return async (observation: Observation, refusal?: string) => {
    // The referee ends a turn at the third refusal. One that it never saw would repeat for ever.
    refusals = refusal === undefined ? 0 : refusals + 1;
    if (refusals >= ATTEMPTS) throw new Error(refusal);
    const answer = choice.safeParse(await choose(observation, refusal));
    if (answer.success) return answer.data;
    throw new TypeError("An agent must return a move, { move, say }, or null to resign.");
  };
}
