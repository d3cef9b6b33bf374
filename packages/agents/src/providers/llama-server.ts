// What llama.cpp's server needs beyond Chat Completions.
import { z } from "zod";

const withoutTools = z.object({
  chat_template_caps: z.object({
    supports_tools: z.literal(false),
    supports_tool_calls: z.literal(false),
  }),
});

/** Where the server describes a model. One that serves several needs the name. */
export function propsAddress(url: string, model: string): string {
  return `${url.replace(/\/v1$/, "")}/props?model=${encodeURIComponent(model)}`;
}

/** If a model's chat template has no tools, the server leaves them out and says nothing. */
export function dropsTools(props: unknown): boolean {
  return withoutTools.safeParse(props).success;
}
