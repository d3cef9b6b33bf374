// The files that an agent's settings name. Their contents are part of its identity.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { readText } from "@tiltyard/arena";
import { InputError } from "@tiltyard/engine";
import type { AgentSettings, LoggedSettings } from "./agent-settings.ts";

const TEXT_FILE_LIMIT = 2 ** 20;

function isPath(value: string): boolean {
  return /^\.{0,2}[\\/]|^\S+\.(md|txt)$/i.test(value);
}

function readPrompt(path: string): string {
  const text = readText(path, TEXT_FILE_LIMIT).replace(/\r\n?/g, "\n").trim();
  if (text === "") throw new InputError(`${path} is empty.`);
  return text;
}

function hashFile(path: string): string {
  try {
    // Latin-1 maps bytes one to one. Line ends are evened, so a Windows checkout is the same agent.
    const bytes = readFileSync(path, "latin1").replaceAll("\r\n", "\n");
    return createHash("sha256").update(bytes, "latin1").digest("hex");
  } catch (error) {
    throw new InputError(
      `Cannot read the agent's file ${path}: ${(error as NodeJS.ErrnoException).code}.`,
    );
  }
}

/** Puts the text of a prompt, and the hash of a program's file, in place of its path. */
export function withContents(given: AgentSettings, folder: string): LoggedSettings {
  const { files, ...settings } = given;
  const { strategy, system } = settings;
  return {
    ...settings,
    ...(system && isPath(system) && { system: readPrompt(resolve(folder, system)) }),
    ...(strategy &&
      (isPath(strategy)
        ? { strategy: basename(strategy), strategy_text: readPrompt(resolve(folder, strategy)) }
        : { strategy: strategy.toLowerCase() })),
    ...(files && {
      files: Object.fromEntries(
        files.toSorted().map((file) => [file, hashFile(resolve(folder, file))]),
      ),
    }),
  };
}
