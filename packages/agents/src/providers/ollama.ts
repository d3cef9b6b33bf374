// What Ollama needs beyond Chat Completions.
import { z } from "zod";

const loadedModels = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.number() })),
});

/** Ollama holds a model to the format of a reply, but not to a tool's schema. */
export function callSchema(name: string, parameters: object): object {
  return {
    type: "object",
    properties: { name: { type: "string", enum: [name] }, arguments: parameters },
    required: ["name", "arguments"],
  };
}

/** The size of a model's context, from the list of loaded models. Older versions omit it. */
export function contextOf(model: string, list: unknown): number | undefined {
  const loaded = loadedModels.safeParse(list).data?.models;
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  return loaded?.find(({ name }) => names.includes(name.toLowerCase()))?.context_length;
}
