import { execFileSync } from "node:child_process";
import { expect, it, onTestFinished, vi } from "vitest";
import { shell } from "./shell.ts";

it("quotes words so that sh reads them back", () => {
  const words = ["plain", "a b", "it's", "$HOME", "`x`", 'a"b', "a\\", "*", ""];
  const printed = execFileSync("sh", ["-c", `printf '%s\\n' ${shell(...words)}`]);
  expect(`${printed}`).toBe(`${words.join("\n")}\n`);
});

it.each([
  ["C:\\Users\\ada\\cli.js", "C:\\Users\\ada\\cli.js"],
  ["C:\\Program Files (x86)\\node.exe", '"C:\\Program Files (x86)\\node.exe"'],
  ["C:\\Users\\O'Neil & co", `"C:\\Users\\O'Neil & co"`],
  ["Authorization: Bearer T", '"Authorization: Bearer T"'],
  ["--scope", "--scope"],
  ["--", '"--"'],
  ["a,b", '"a,b"'],
  ["C:\\it's $5", "'C:\\it''s $5'"],
])("on Windows writes %s as %s", (word, quoted) => {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
  expect(shell(word)).toBe(quoted);
});
