import type { WireFormat } from "@tiltyard/agents/relay";
import type { MeteredVendor } from "../../specs/metered.ts";

/** Every route that is forwarded. Any other may cost money that no reply would show. */
const ROUTES: Record<MeteredVendor, [RegExp, WireFormat | "free"][]> = {
  anthropic: [
    [/^POST \/messages$/, "messages"],
    [/^POST \/messages\/count_tokens$/, "free"],
    [/^GET \/models(\/[\w.:-]+)?$/, "free"],
  ],
  openai: [
    [/^POST \/responses$/, "responses"],
    [/^POST \/chat\/completions$/, "chat"],
    [/^POST \/(responses\/input_tokens|moderations|conversations)$/, "free"],
    [/^GET \/(models(\/[\w.:-]+)?|responses\/[\w-]+)$/, "free"],
  ],
};

interface Route {
  /** For a message: `POST /embeddings`. */
  name: string;
  /** What follows the provider's base URL. */
  path: string;
  kind?: WireFormat | "free";
}

/** SDKs disagree on whether Anthropic's base URL ends in /v1, so a path may lack it. */
export function routeOf(vendor: MeteredVendor, method: string, target: string): Route {
  const { pathname, search } = new URL(target, "http://127.0.0.1");
  const rest = pathname.replace(/^\/v1(?=\/)/, "");
  const name = `${method} ${rest}`;
  return {
    name,
    path: `${vendor === "anthropic" ? "/v1" : ""}${rest}${search}`,
    kind: ROUTES[vendor].find(([form]) => form.test(name))?.[1],
  };
}
