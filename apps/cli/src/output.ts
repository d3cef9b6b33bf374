import { styleText } from "node:util";
import { printable } from "@tiltyard/engine";
import { shell } from "@tiltyard/host";

type Style = Parameters<typeof styleText>[0];
export type Paint = (style: Style, text: string) => string;

/** Colours text on a terminal, and leaves it plain in a pipe or under NO_COLOR. */
export function painter(stream: NodeJS.WriteStream): Paint {
  if (!stream.isTTY || !stream.hasColors()) return (_, text) => text;
  return (style, text) => styleText(style, text, { validateStream: false });
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Progress and errors go to stderr. They may quote an agent, so control characters are removed. */
export function notify(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** How this program was started. */
function programName(): string {
  const { npm_lifecycle_event: script, npm_package_name: owner, npm_command: verb } = process.env;
  if (script === "start" && owner === "tiltyard") return "npm start --";
  return verb === "exec" ? "npx tiltyard" : "tiltyard";
}

/** A command that can be pasted into a shell. */
export function commandLine(...words: string[]): string {
  return `${programName()} ${shell(...words)}`;
}
