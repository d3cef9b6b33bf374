// A fake that calls itself llama.cpp. The real server is in the system tests.
import { expect, onTestFinished, test } from "vitest";
import { tiltyard } from "./cli.ts";
import { startFakeProvider } from "./fake-provider.ts";

test("a server that does not describe its template excuses no prose", async () => {
  const body = { choices: [{ message: { content: "Hmm." }, finish_reason: "stop" }] };
  const headers = { server: "llama.cpp" };
  const fake = await startFakeProvider({ script: () => ({ body, headers }) });
  onTestFinished(fake.close);
  const run = await tiltyard(["match", "connect4", fake.spec(), "bot:greedy", "--json"]);
  expect(run.json().result.reason).toBe("illegal_moves");
});
