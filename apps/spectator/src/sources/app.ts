import type { CallToolResult } from "@modelcontextprotocol/client";
import type { App } from "@modelcontextprotocol/ext-apps";
import type { AppMeta, Replay } from "../data.ts";
import type { Source } from "./source.ts";

const RETRY_MS = 3000;

export function replayIn({ _meta }: CallToolResult): Replay | undefined {
  return (_meta as AppMeta | undefined)?.["tiltyard/replay"];
}

export function textIn({ content }: CallToolResult): string {
  return content.map((part) => (part.type === "text" ? part.text : "")).join("");
}

/** A chat host. Each call of `show_arena` waits for the next frame. */
export function appSource(app: App): Source {
  return {
    followMatch(match, _key, listener) {
      const stop = new AbortController();
      async function follow(): Promise<void> {
        let after: number | undefined;
        while (!stop.signal.aborted) {
          const call = { name: "show_arena", arguments: { match, after } };
          const result = await app
            .callServerTool(call, { signal: stop.signal })
            .catch(() => undefined);
          if (stop.signal.aborted) return;
          if (!result) {
            listener.onFailure("The arena does not answer. Trying again…");
            await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
            continue;
          }
          const replay = replayIn(result);
          listener.onFailure(replay ? undefined : textIn(result));
          if (replay) listener.update(replay);
          if (replay?.status !== "live") return;
          after = replay.from + replay.frames.length;
        }
      }
      void follow();
      return () => stop.abort();
    },
  };
}
