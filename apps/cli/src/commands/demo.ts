import { playMatch } from "@tiltyard/host";
import type { Command } from "commander";
import { command, withJson } from "../flags.ts";
import { commandLine, painter, print } from "../output.ts";
import { showMatch } from "../show-match.ts";

function nextSteps(log: string): [string, string[]][] {
  return [
    ["Replay it (add --web for the browser)", ["replay", log]],
    [
      "Have Claude play (needs ANTHROPIC_API_KEY)",
      ["match", "clash", "anthropic:claude-haiku-5-5", "bot:greedy"],
    ],
    ["Have GPT play (needs OPENAI_API_KEY)", ["match", "clash", "openai:gpt-6-luna", "bot:greedy"]],
    [
      "Have a small local model play (first run: ollama pull llama3.2:3b)",
      ["match", "clash", "ollama:llama3.2:3b?constrain=true", "bot:greedy"],
    ],
    ["Fight it yourself", ["match", "clash", "human", "bot:greedy"]],
    ["See all commands", ["--help"]],
  ];
}

/** What `tiltyard` alone does. */
export function register(program: Command): void {
  const demo = command(
    program,
    "demo",
    "watch two bots fight; free, with no API key (the default)",
    ["demo"],
  );
  withJson(demo).action(async (flags: { json?: boolean }) => {
    const request = { game: "clash", agents: ["bot:search", "bot:greedy"] };
    const { log } = await showMatch(flags, {}, (conditions) =>
      playMatch({ ...request, ...conditions }),
    );
    if (flags.json || !log) return;
    const paint = painter(process.stdout);
    for (const [title, words] of nextSteps(log))
      print(`\n${title}:\n  ${paint("bold", commandLine(...words))}`);
  });
}
