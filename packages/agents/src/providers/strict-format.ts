import type { ReplyFormat } from "../model.ts";

/** The vendors hold a reply only to a closed schema with no optional field. `say` may be empty. */
export function strictFormat(format: ReplyFormat): Record<string, unknown> {
  return { ...format, required: Object.keys(format.properties), additionalProperties: false };
}
