import { writeExampleConfig } from "@tiltyard/host";
import type { Command } from "commander";
import { command, withJson } from "../flags.ts";
import { commandLine, print, printJson } from "../output.ts";

export function register(program: Command): void {
  const summary = "create an example tiltyard.yaml, and its JSON Schema";
  const init = withJson(command(program, "init [folder]", summary, ["init"]));
  init.action((folder: string = ".", flags: { json?: boolean }) => {
    const { config, schema } = writeExampleConfig(folder);
    if (flags.json) return printJson({ config, schema });
    print(`Wrote ${config} and ${schema}. Next:\n  ${commandLine("tournament", config)}`);
  });
}
