import { expect, test } from "vitest";
import { CallLimit } from "./call-limit.ts";
import { reportedFault } from "./fault.ts";
import { ModelClient } from "./model-client.ts";

const question = {
  turn: 1,
  news: "Board",
  conversation: { key: "seat", system: "Rules", tool: {}, history: [], prompt: "Board" },
};

/** Asks a provider that is busy for twenty tries. `meanwhile` runs at each of them. */
function askBusyProvider(meanwhile) {
  const { signal } = new AbortController();
  const limit = new CallLimit(8);
  let tries = 0;
  async function complete() {
    meanwhile(limit);
    if (++tries <= 20) throw reportedFault("Slow down", { status: 429, retryAfter: 0 });
    return { reply: { text: "At last", calls: [] }, tokens: { input: 0, output: 0 } };
  }
  return new ModelClient({
    adapter: { complete },
    endpoint: { kind: "compatible" },
    pricing: () => 0,
    maxTokens: 100,
    limit,
    clock: 60,
    signal,
    cancel: signal,
    reserve: async () => ({ record() {}, release() {} }),
  }).ask(question);
}

test("gives up on a busy provider that answers nobody", async () => {
  await expect(askBusyProvider(() => {})).rejects.toMatchObject({ kind: "busy" });
});

test("waits its turn at a busy provider that answers others", async () => {
  expect((await askBusyProvider((limit) => limit.answered++)).text).toBe("At last");
});
