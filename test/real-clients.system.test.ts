import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { scratch } from "./cli.ts";
import { loopbackOnly } from "./loopback-only.ts";

loopbackOnly(import.meta.url, () => {
  it.each(["claude", "codex", "gemini"])("%s starts", (client) => {
    const env = { PATH: process.env.PATH, HOME: scratch() };
    expect(execFileSync(client, ["--version"], { env, encoding: "utf8" })).toMatch(/\d+\.\d+/);
  });
});
