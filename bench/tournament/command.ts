import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { CLI } from "../measure.ts";

/** Has the command report its own peak memory and CPU time, threads included. */
const USAGE = `process.on("exit",()=>console.error("usage",JSON.stringify(process.resourceUsage())))`;

export function agentFlags(...agents: string[]): string[] {
  return agents.flatMap((agent) => ["--agent", agent]);
}

/** Runs the built command in a folder that is also its home. `cores` is a list for taskset. */
export async function timed(folder: string, args: string[], cores?: string, env = {}) {
  const node = [
    process.execPath,
    "--import",
    `data:text/javascript,${USAGE}`,
    CLI,
    ...args,
    "--json",
  ];
  const [program = "", ...rest] = cores === undefined ? node : ["taskset", "-c", cores, ...node];
  const start = performance.now();
  const child = spawn(program, rest, {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, ...env },
  });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  const seconds = (performance.now() - start) / 1000;
  if (code !== 0) throw new Error(`tiltyard ${args.join(" ")} failed:\n${stderr}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(/^usage (.*)/m.exec(stderr)?.[1] ?? "");
  const megabytes = usage.maxRSS / 1000;
  const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  const { matches, moves }: { matches: number; moves: number } = JSON.parse(stdout);
  return { seconds, cpuSeconds, megabytes, matches, moves };
}
