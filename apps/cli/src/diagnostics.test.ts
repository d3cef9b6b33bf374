import { expect, test, vi } from "vitest";
import { withDiagnostics } from "./diagnostics.ts";

async function written(terminal) {
  const lines = [];
  const notify = withDiagnostics((text) => lines.push(text), terminal);
  notify("Run: lab");
  notify("m: retrying in 2.0 s (100%s)", "warn");
  notify("The queue server is back.", "info");
  await vi.waitFor(() => expect(lines).toHaveLength(3), 10_000);
  return lines;
}

test("in a pipe, diagnostics are JSON lines and progress is text", async () => {
  const [progress, ...diagnostics] = await written(false);
  expect(progress).toBe("Run: lab");
  expect(diagnostics.map((line) => JSON.parse(line))).toEqual([
    { level: 40, time: expect.any(Number), msg: "m: retrying in 2.0 s (100%s)" },
    { level: 30, time: expect.any(Number), msg: "The queue server is back." },
  ]);
});

test("a terminal is shown only the text", async () => {
  expect((await written(true))[1]).toBe("m: retrying in 2.0 s (100%s)");
});
