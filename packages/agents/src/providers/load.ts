import { z } from "zod";
import { faultOf, type ProviderFault } from "../fault.ts";
import type { Adapter, Endpoint, ModelSettings } from "../model.ts";

const PROBE_MILLISECONDS = 15_000;

const modelList = z.object({ data: z.array(z.object({ id: z.string() })) });

// An SDK takes longer to load than a match of bots takes to play, so each waits until it is used.
const ADAPTERS = {
  anthropic: () => import("./anthropic.ts"),
  openai: () => import("./openai.ts"),
  ollama: () => import("./compatible.ts"),
  compatible: () => import("./compatible.ts"),
};

export async function loadAdapter(endpoint: Endpoint, settings: ModelSettings): Promise<Adapter> {
  return (await ADAPTERS[endpoint.kind]()).adapter(endpoint, settings);
}

/** Many servers have no route for models, and some keys may call a model but not look it up. */
function isCertain({ kind, message, details }: ProviderFault, model: string): boolean {
  if (kind === "model") return message.includes(model) && !/models\/|<\w/.test(message);
  if (kind === "key") return details.status !== 403 && !/scope/i.test(message);
  return kind === "unreachable" || kind === "credit" || kind === "workspace";
}

/** Finds, for free, what would be sure to stop a match. `known` lists models to choose from. */
export async function probe(
  adapter: Adapter,
  model: string,
  signal?: AbortSignal,
): Promise<{ fault: ProviderFault; known: string[] } | undefined> {
  const deadline = new AbortController();
  const giveUp = () => deadline.abort();
  const timer = setTimeout(giveUp, PROBE_MILLISECONDS);
  signal?.addEventListener("abort", giveUp);
  try {
    await adapter.models(`/${encodeURIComponent(model)}`, deadline.signal);
  } catch (error) {
    const fault = faultOf(error);
    if (!isCertain(fault, model)) return;
    if (fault.kind !== "model") return { fault, known: [] };
    const list = modelList.safeParse(await adapter.models("", deadline.signal).catch(() => {}));
    const known = list.data?.data.map(({ id }) => id.replace(/:latest$/, "")) ?? [];
    if (!known.includes(model)) return { fault, known };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}
