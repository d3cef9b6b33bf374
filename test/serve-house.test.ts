import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { scratch, start } from "./cli.ts";

const agents = {
  free: { spec: "exec:true", env: ["DEBUG", "MAX_TOKENS"] },
  metered: { spec: "exec:true", env: ["OPENAI_API_KEY"] },
  handed: { spec: "exec:true", env: ["OPENAI_API_KEY"], meter: false },
  unknown: { spec: "exec:true", env: ["HF_TOKEN"] },
  mixed: { spec: "exec:true", env: ["OPENAI_API_KEY", "SEARCH_API_KEY"] },
};

async function serve(...args) {
  const cwd = scratch();
  writeFileSync(join(cwd, "tiltyard.yaml"), JSON.stringify({ games: ["connect4"], agents }));
  const env = { OPENAI_API_KEY: "dummy", OPENAI_BASE_URL: "http://127.0.0.1:9/v1" };
  const { output } = start(["serve", ...args, "--port", "0", "--json"], { cwd, env });
  const { opponents } = await vi.waitFor(() => JSON.parse(output.stdout), { timeout: 20_000 });
  return { opponents, stderr: output.stderr };
}

test("programs that are handed a key are offered only from a config that is named", async () => {
  const [found, named] = await Promise.all([serve(), serve("tiltyard.yaml")]);
  expect(found.opponents).toEqual(["free", "metered"]);
  expect(found.stderr).toMatch(/mixed is not offered.* with SEARCH_API_KEY.*serve tiltyard.yaml/);
  expect(named.opponents).toEqual(Object.keys(agents));
});
