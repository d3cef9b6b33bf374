import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { withContents } from "./files.ts";

test.each(["my prompts/v2.md", "pirate", "a very long name for one file.prompt", "提示/二.md"])(
  "%s is the file that it names",
  (name) => {
    const folder = scratch();
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), "Talk like a pirate.\n");
    expect(withContents({ system: name, strategy: name }, folder)).toMatchObject({
      system: "Talk like a pirate.",
      strategy_text: "Talk like a pirate.",
    });
  },
);

test.each([
  "my prompts/v2.md",
  "my prompt.txt",
  "prompts/v2",
  "v2.prompt",
  "~/no such prompt",
  "C:\\prompts\\v2",
  "../v2",
])("%s looks like a path, and is refused if it names no file", (value) => {
  for (const setting of ["system", "strategy"]) {
    expect(() => withContents({ [setting]: value }, scratch())).toThrow(/no such file/);
  }
});

test.each([
  "Be brief.",
  "Attack and/or defend",
  "Play as we agreed in notes.md",
  "/no_think",
  "进攻/防守",
  "Win. ".repeat(2000),
])("text stays text (%#)", (system) => {
  expect(withContents({ system }, scratch()).system).toBe(system);
});
