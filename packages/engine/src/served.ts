import type { Line } from "./log.ts";
import { oneLine } from "./plain-text.ts";

/** The models that answered a seat's calls, as their servers named them, sorted. */
export function servedModels(lines: readonly Line[], seat: number): string[] {
  const models = new Set<string>();
  for (const line of lines) {
    if (line.type !== "call" || line.seat !== seat) continue;
    const { model } = Object(line.served);
    // llama-server names a model by its file, whose folder is private and differs by machine.
    if (typeof model === "string")
      models.add(oneLine(model.replace(/^(\/|\w:\\)(.*[\\/])?/, ""), 100));
  }
  models.delete("");
  return [...models].sort();
}

/** A warning that an agent's results are not those of one model. */
export function severalModels(agent: string, models: readonly string[]): string {
  const more = models.length > 6 ? `, and ${models.length - 6} more` : "";
  return `${agent} was served by several models: ${models.slice(0, 6).join(", ")}${more}.`;
}
