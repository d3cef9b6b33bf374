// A fake that calls itself llama.cpp. The real server is in the system tests.
import { expect, onTestFinished, test } from "vitest";
import { tiltyard } from "./cli.ts";
import { startFakeProvider } from "./fake-provider.ts";

test.each([
  ["llama.cpp", false],
  ["uvicorn", undefined],
])("a server named %s gets parallel_tool_calls: %s", async (server, sent) => {
  const body = { choices: [{ message: { content: "Hmm." }, finish_reason: "stop" }] };
  const fake = await startFakeProvider({ script: () => ({ body, headers: { server } }) });
  onTestFinished(fake.close);
  const run = await tiltyard(["match", "connect4", fake.spec(), "bot:greedy", "--json"]);
  // It has no /props, so nothing excuses the model's prose.
  expect(run.json().result.reason).toBe("illegal_moves");
  expect(fake.seen.at(-1).body.parallel_tool_calls).toBe(sent);
});
