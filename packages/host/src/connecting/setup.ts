import { fileURLToPath } from "node:url";
import { named } from "@tiltyard/engine";
import { shell } from "../specs/shell.ts";

/** How a client starts `tiltyard mcp`. */
interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

interface Client {
  /** What to do with the line. */
  where: string;
  /** What to do with the `http` line, if that differs. */
  whereHttp?: string;
  stdio(launch: Launch): string;
  /** Absent for a client that can only start programs. */
  http?(url: string, token: string): string;
}

function envFlags(flag: string, { env = {} }: Launch): string[] {
  return Object.entries(env).flatMap(([name, value]) => [flag, `${name}=${value}`]);
}

function program({ command, args }: Launch): string[] {
  return [command, ...args];
}

const header = (token: string) => `Authorization: Bearer ${token}`;
const headers = (token: string) => ({ Authorization: `Bearer ${token}` });
const mcpServers = (tiltyard: object) => JSON.stringify({ mcpServers: { tiltyard } });
const vscode = (tiltyard: object) => JSON.stringify({ servers: { tiltyard } });
const opencode = (tiltyard: object) => JSON.stringify({ mcp: { tiltyard } });

const CLIENTS: Record<string, Client> = {
  "claude-code": {
    where: "run",
    stdio: (launch) =>
      `claude mcp add --scope user tiltyard ${shell(...envFlags("-e", launch), "--", ...program(launch))}`,
    http: (url, token) =>
      `claude mcp add --scope user --transport http tiltyard ${shell(url, "--header", header(token))}`,
  },
  "claude-desktop": { where: "add to claude_desktop_config.json", stdio: mcpServers },
  cursor: {
    where: "add to .cursor/mcp.json",
    stdio: mcpServers,
    http: (url, token) => mcpServers({ url, headers: headers(token) }),
  },
  vscode: {
    where: 'add to mcp.json ("MCP: Open User Configuration")',
    stdio: (launch) => vscode({ type: "stdio", ...launch }),
    http: (url, token) => vscode({ type: "http", url, headers: headers(token) }),
  },
  codex: {
    where: "run",
    // `codex mcp add` cannot store a header, only the name of a variable that a new shell lacks.
    whereHttp: "put in ~/.codex/config.toml, in place of any table of that name",
    stdio: (launch) =>
      `codex mcp add tiltyard ${shell(...envFlags("--env", launch), "--", ...program(launch))}`,
    http: (url, token) =>
      [
        "[mcp_servers.tiltyard]",
        `url = ${JSON.stringify(url)}`,
        `http_headers = { Authorization = ${JSON.stringify(headers(token).Authorization)} }`,
        'default_tools_approval_mode = "approve"',
      ].join("\n"),
  },
  opencode: {
    where: "add to opencode.json",
    stdio: (launch) =>
      opencode({ type: "local", command: program(launch), environment: launch.env }),
    http: (url, token) => opencode({ type: "remote", url, oauth: false, headers: headers(token) }),
  },
  "gemini-cli": {
    where: "run",
    // What follows `--` is the program's, where gemini would take a flag for its own.
    stdio: (launch) =>
      `gemini mcp add --scope user --trust ${shell(...envFlags("-e", launch), "tiltyard", launch.command, "--", ...launch.args)}`,
    http: (url, token) =>
      `gemini mcp add --scope user --trust --transport http ${shell("--header", header(token), "tiltyard", url)}`,
  },
};

const ALIASES = new Map([
  ["claude", "claude-code"],
  ["gemini", "gemini-cli"],
  ["code", "vscode"],
  ["vs-code", "vscode"],
]);

export const SETUP_CLIENTS = Object.keys(CLIENTS);

/** An arena that is already up, or the arguments of a `tiltyard mcp` for the client to start. */
type SetupTarget = { url: string; token: string } | { args: string[] };

/** Absolute, because a desktop program starts its servers with neither our folder nor our PATH. */
function launchOf(args: string[], env?: Launch["env"]): Launch {
  const cli = fileURLToPath(new URL("./cli.js", import.meta.url));
  return { command: process.execPath, args: [cli, "mcp", ...args], env };
}

/** The text that connects a client, and what to do with it. */
export function clientSetup(name: string, target: SetupTarget): { where: string; line: string } {
  const [, { where, whereHttp = where, stdio, http }] = named(
    "client",
    ALIASES.get(name.toLowerCase()) ?? name,
    CLIENTS,
  );
  if ("args" in target) return { where, line: stdio(launchOf(target.args)) };
  const { url, token } = target;
  const line = http?.(url, token) ?? stdio(launchOf(["--url", url], { TILTYARD_TOKEN: token }));
  return { where: whereHttp, line };
}

/** A line of set-up for each client. */
export function setupLines(url: string, token = "TOKEN"): string {
  return SETUP_CLIENTS.map((name) => {
    const { where, line } = clientSetup(name, { url, token });
    return `  ${name}, ${where}:\n${line.replace(/^/gm, "    ")}`;
  }).join("\n");
}
