// The files that an agent's settings name. Their contents are part of its identity.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, resolve } from "node:path";
import { InputError, oneLine } from "@tiltyard/engine";
import { cannotRead, readText } from "@tiltyard/store";
import type { AgentSettings, LoggedSettings } from "./settings.ts";

const TEXT_FILE_LIMIT = 2 ** 20;

/** Starts as a path does. Qwen's switches, `/think` and `/no_think`, only seem to. */
const ROOTED = /^(?!\/(no_?)?think(\s|$))(\.{0,2}|~|[a-z]:)[\\/]/i;
const BARE_PATH = /^[\w.-]+([\\/][\w.-]+)*[\\/][\w.-]*\w$/;
const TEXT_EXTENSION = /\S\.(mdx?|markdown|te?xt|prompt|rst|j2|jinja2?|tmpl|xml|ya?ml|json)$/i;

/** A file or folder has a name of at most so many words. More are a sentence. */
const WORDS_IN_A_NAME = 3;

function looksLikePath(value: string, path: string): boolean {
  if (ROOTED.test(value) || BARE_PATH.test(value)) return true;
  if (!TEXT_EXTENSION.test(value)) return false;
  const names = value.split(/[\\/]/);
  if (names.length > 1 && existsSync(dirname(path))) return true;
  return names.every((name) => name.split(/\s+/).length <= WORDS_IN_A_NAME);
}

/** The file that a setting names, or undefined if its value is text. */
function fileNamed(setting: string, given: string | undefined, folder: string): string | undefined {
  const value = given?.trim();
  if (!value || value.includes("\n")) return;
  const path = resolve(folder, value.replace(/^~(?=[\\/])/, homedir));
  if (existsSync(path) && !statSync(path).isDirectory()) return path;
  if (!looksLikePath(value, path)) return;
  throw new InputError(
    `${setting} looks like a path, but there is no such file: ${oneLine(path, 300)}. If it is meant as text, write it as a sentence that ends with a full stop.`,
  );
}

function readPrompt(path: string): string {
  const text = readText(path, TEXT_FILE_LIMIT).trim();
  if (text === "") throw new InputError(`${path} is empty.`);
  return text;
}

function hashFile(path: string): string {
  try {
    // Latin-1 maps bytes one to one. Line ends are normalised, so a Windows checkout is the same agent.
    const bytes = readFileSync(path, "latin1").replaceAll("\r\n", "\n");
    return createHash("sha256").update(bytes, "latin1").digest("hex");
  } catch (error) {
    throw cannotRead(`the agent's file ${path}`, error);
  }
}

export function programFolder(folder: string, cwd: string): string {
  const path = resolve(folder, cwd);
  if (existsSync(path) && statSync(path).isDirectory()) return path;
  throw new InputError(`cwd must be a folder, and there is none at ${oneLine(path, 300)}.`);
}

/** Puts the text of a prompt, and the hash of a program's file, in place of its path. */
export function withContents(given: AgentSettings, folder: string): LoggedSettings {
  const { files, ...settings } = given;
  const { strategy, system } = settings;
  const systemFile = fileNamed("system", system, folder);
  const strategyFile = fileNamed("strategy", strategy, folder);
  return {
    ...settings,
    ...(systemFile && { system: readPrompt(systemFile) }),
    ...(strategy &&
      (strategyFile
        ? { strategy: basename(strategyFile), strategy_text: readPrompt(strategyFile) }
        : { strategy: strategy.toLowerCase() })),
    ...(files && {
      files: Object.fromEntries(
        files.toSorted().map((file) => [file, hashFile(resolve(folder, file))]),
      ),
    }),
  };
}
