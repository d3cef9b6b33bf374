import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const elsewhere = ["**/node_modules/**", "**/dist/**"];
const system = "**/*.system.test.ts";
const reference = "**/*.reference.test.ts";

function project(name: string, include: string, exclude: string[], testTimeout: number) {
  return { name, include: [include], exclude, testTimeout, hookTimeout: testTimeout };
}

const unit = {
  ...project("unit", "**/*.test.ts", [...elsewhere, system, reference], 60_000),
  isolate: false,
  setupFiles: ["test/reset-process.ts"],
};

export default defineConfig({
  test: {
    // Many tests wait on a child process or a timer, which leaves a core free.
    maxWorkers: availableParallelism() + 1,
    projects: [
      { test: unit },
      { test: project("system", system, elsewhere, 600_000) },
      { test: project("reference", reference, elsewhere, 600_000) },
    ],
  },
});
