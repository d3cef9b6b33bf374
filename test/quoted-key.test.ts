import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { EXPORT_FORMATS } from "../packages/review/src/export/export.ts";
import { scratch, tiltyard } from "./cli.ts";
import { FAKE_KEY } from "./fake-provider.ts";
import { fakeProvider, play } from "./model-match.ts";

test("a key that a gateway quotes reaches no export", async () => {
  const quoted = `Billed to ${FAKE_KEY}`;
  const calls = [{ name: "make_move", arguments: JSON.stringify({ move: "e4", say: quoted }) }];
  await fakeProvider([
    { text: quoted, thinking: quoted, served: quoted, calls },
    {},
    ...Array(3).fill({ move: FAKE_KEY }),
  ]);
  const { log } = await play("openai:gpt?price=1/1", { game: "chess" });
  const written = await Promise.all(
    EXPORT_FORMATS.filter((format) => !["gif", "dpo"].includes(format)).map(async (format) => {
      const out = join(scratch(), "export");
      const { code, stdout, stderr } = await tiltyard([
        "export",
        log,
        "--format",
        format,
        "--out",
        out,
      ]);
      expect([format, code]).toEqual([format, 0]);
      return stdout + stderr + readFileSync(out, "utf8");
    }),
  );
  expect(written.join()).toContain("Billed to [key]");
  expect(written.join()).not.toContain(FAKE_KEY.slice(9));
});
