import type { Replay } from "../data.ts";
import { followEvents } from "./events.ts";
import { storedKey, storeKey } from "./seat-keys.ts";
import { type Source, Unreachable } from "./source.ts";

const ANSWER_MS = 10_000;

async function post<Answer>(path: string, body: object): Promise<Answer> {
  const answer = await fetch(path, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(ANSWER_MS),
  })
    .then((response) => response.json())
    .catch(() => {
      throw new Unreachable("The arena does not answer.");
    });
  if (answer.refusal) throw new Error(answer.refusal);
  return answer;
}

/** The server that the page came from. Paths are relative, so that it works behind a prefix. */
export const servedSource: Source = {
  followHome: (listener) => followEvents("api/home", {}, listener),
  followMatch: (id, key, { update, onFailure }) =>
    followEvents<Replay>("api/match", key === undefined ? { id } : { id, key }, {
      onFailure,
      update(replay) {
        if (key) storeKey(id, replay.status === "live" ? key : undefined);
        update(replay);
      },
    }),
  storedKey,
  seat: (id, key) => ({
    play: (choice) => post("api/play", { id, key, ...choice }),
    async rematch() {
      location.hash = (await post<{ route: string }>("api/rematch", { id, key })).route;
    },
  }),
};
