// Unit test files share processes, since loading the SDKs again for each file takes longer than its
// tests. Each file still gets new copies of our own modules, and leaves the process as it found it.
import { afterAll, vi } from "vitest";

vi.resetModules();

const environment = { ...process.env };

afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  for (const name of Object.keys(process.env)) if (!(name in environment)) delete process.env[name];
});
