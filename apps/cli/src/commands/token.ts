import { Tokens } from "@tiltyard/host";
import type { Command } from "commander";
import { ARENA_FOLDER } from "../arena-flags.ts";
import { command, folder, withJson } from "../flags.ts";
import { notify, print, printJson } from "../output.ts";

interface Flags {
  data: string;
  json?: boolean;
}

export function register(program: Command): void {
  const token = command(program, "token", "manage the access tokens of remote agents", [
    "token add ada",
    "token list --data ./class",
    "token revoke ada",
  ]);
  const verb = (usage: string, summary: string) =>
    withJson(token.command(usage).description(summary)).option(
      "--data <dir>",
      "the arena's folder",
      folder,
      ARENA_FOLDER,
    );

  verb("add <name>", "create a token for an agent; it is shown only once").action(
    (name: string, flags: Flags) => {
      const made = new Tokens(flags.data).add(name);
      if (flags.json) printJson({ name, token: made });
      else print(made);
    },
  );
  verb("list", "list the agents that hold a token").action((flags: Flags) => {
    const agents = new Tokens(flags.data).list();
    if (flags.json) return printJson({ agents });
    for (const { name, added } of agents) print(`${name}\t${added}`);
    if (agents.length === 0) notify(`${flags.data} has no tokens.`);
  });
  verb("revoke <name>", "revoke an agent's token, with immediate effect").action(
    (name: string, flags: Flags) => {
      new Tokens(flags.data).revoke(name);
      if (flags.json) printJson({ revoked: name });
      else notify(`The token of ${name} is revoked.`);
    },
  );
}
