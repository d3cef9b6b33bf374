import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "@tiltyard/engine";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { Tokens } from "../tokens.ts";
import { Grants, newAccessToken, newRefreshToken } from "./grants.ts";

test("keeps its file short however often clients refresh, and loses no grant or ending", () => {
  const tokens = new Tokens(scratch());
  const holder = sha256(tokens.add("ada"));
  const [grants, otherProcess] = [new Grants(tokens), new Grants(tokens)];
  function issue(secret) {
    const expires = new Date(Date.now() + 60_000);
    const pair = {
      accessToken: newAccessToken(),
      refreshToken: newRefreshToken({ secret }),
      accessTokenExpiresAt: expires,
      refreshTokenExpiresAt: expires,
    };
    grants.issue({ secret, holder }, "client", pair);
    return pair;
  }
  const [idle, ended] = [issue("idle"), issue("ended")];
  expect(otherProcess.admit(ended.accessToken)?.name).toBe("ada");
  grants.end({ secret: "ended" });
  const busy = Array.from({ length: 500 }, () => issue("busy"));

  const lines = readFileSync(join(tokens.folder, "grants.jsonl"), "utf8").split("\n");
  expect(lines.length).toBeLessThan(120);
  expect(readdirSync(tokens.folder)).toEqual(["grants.jsonl", "tokens.jsonl"]);
  for (const reader of [grants, otherProcess, new Grants(tokens)]) {
    const holders = [idle, ended, busy[0], busy.at(-1)].map(
      ({ accessToken }) => reader.admit(accessToken)?.name,
    );
    expect(holders).toEqual(["ada", undefined, undefined, "ada"]);
    expect(reader.redeem(idle.refreshToken, "client")).toBeDefined();
  }
  // A refresh token whose line is gone is still known to be used, and so ends its grant.
  expect(grants.redeem(busy[0].refreshToken, "client")).toBeUndefined();
  expect(grants.admit(busy.at(-1).accessToken)).toBeUndefined();
});
