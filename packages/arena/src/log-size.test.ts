import { statSync } from "node:fs";
import { spending, verifyLog } from "@tiltyard/engine";
import { loadGame, resumeMatch } from "@tiltyard/host";
import { LOG_SIZE_LIMIT, readLog } from "@tiltyard/store";
import { afterAll, expect, test, vi } from "vitest";
import { fakeProvider, play } from "../../../test/model-match.ts";

vi.mock(import("../../store/src/log-file.ts"), async (original) => ({
  ...(await original()),
  LOG_SIZE_LIMIT: 8 * 2 ** 20,
}));
afterAll(() => vi.doUnmock("../../store/src/log-file.ts"));

test("a reply that would overfill the log is billed and dropped, and the match can resume", async () => {
  const fake = await fakeProvider([{ move: "4" }, { move: "4", text: "x".repeat(8 * 2 ** 20) }]);
  const match = await play("anthropic:claude?price=1/1");
  expect(match.stopped).toMatchObject({ cause: "host", message: expect.stringContaining("8 MiB") });
  expect(match.of("move")).toHaveLength(2);
  expect(spending(match.lines)).toMatchObject({ calls: fake.calls, usd: match.budget.spent });
  expect(statSync(match.log).size).toBeLessThan(LOG_SIZE_LIMIT);
  expect((await resumeMatch(match.log)).result.reason).toBe("played");
  expect(verifyLog(await loadGame("connect4"), readLog(match.log)).status).toBe("verified");
});

test("no call is paid for once the log has no room for its reply", async () => {
  const fake = await fakeProvider([{ move: "4", text: "x".repeat(2.5 * 2 ** 20) }]);
  const match = await play("anthropic:claude?price=1/1");
  expect([match.stopped.cause, fake.calls]).toEqual(["host", 1]);
});
