import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { SeatMeter } from "./seat-meter.ts";

test("a free request that the provider never answers times out, and the clock resumes", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  vi.stubEnv("OPENAI_BASE_URL", `http://127.0.0.1:${server.address().port}/v1`);
  vi.stubEnv("OPENAI_API_KEY", "sk-dummy");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => {
    vi.useRealTimers();
    vi.unstubAllEnvs();
    server.closeAllConnections();
    server.close();
  });
  const resume = vi.fn();
  const match = { lines: [], clocks: { pause: () => resume } };
  const meter = new SeatMeter({ agent: { name: "mine", spec: "exec:mine" }, match, seat: 0 }, {});
  const answer = { closed: new AbortController().signal, refuse: vi.fn() };

  const upstream = { vendor: "openai", keyVariable: "OPENAI_API_KEY" };
  const done = meter.free(upstream, { path: "/models", headers: {} }, answer);
  await once(server, "request");
  vi.advanceTimersByTime(30_000);
  await done;
  expect(answer.refuse).toHaveBeenCalledWith(502, expect.any(String));
  expect(resume).toHaveBeenCalledOnce();
});
