import { connect, type Socket } from "node:net";

export type Era = "modern" | "legacy";

export interface Observation {
  match: string;
  status: "your_turn" | "waiting" | "finished";
  turn: number;
  legal_moves: string[];
}

const VERSIONS = { modern: "2026-07-28", legacy: "2025-11-25" };

const ENVELOPE = {
  "io.modelcontextprotocol/protocolVersion": VERSIONS.modern,
  "io.modelcontextprotocol/clientInfo": { name: "bench", version: "1" },
  "io.modelcontextprotocol/clientCapabilities": {},
};

/** The body of a response, once all of it has come. */
function bodyOf(response: string): string | undefined {
  const start = response.indexOf("\r\n\r\n") + 4;
  if (start < 4) return;
  const [, length] = /content-length: (\d+)/i.exec(response.slice(0, start)) ?? [];
  if (length) return response.length - start >= Number(length) ? response.slice(start) : undefined;
  if (!response.endsWith("\r\n0\r\n\r\n")) return;
  const chunks = response.slice(start).split("\r\n");
  return chunks.filter((_, index) => index % 2 === 1).join("");
}

/**
 * One agent on one kept-alive connection. It writes HTTP itself, since an SDK's client costs more
 * than the server does and would take the cores that are being measured.
 */
export class Caller {
  private readonly socket: Socket;
  private readonly head: string;
  private received = "";
  private waiting?: { resolve(body: string): void; reject(error: Error): void };

  constructor(
    url: string,
    token: string,
    private readonly era: Era,
  ) {
    const { host, hostname, port } = new URL(url);
    this.head = [
      "POST /mcp HTTP/1.1",
      `Host: ${host}`,
      `Authorization: Bearer ${token}`,
      "Content-Type: application/json",
      "Accept: application/json, text/event-stream",
      `MCP-Protocol-Version: ${VERSIONS[era]}`,
    ].join("\r\n");
    this.socket = connect({ host: hostname, port: Number(port), noDelay: true });
    this.socket.on("error", (error) => this.waiting?.reject(error));
    this.socket.on("end", () => this.waiting?.reject(new Error("The server hung up")));
    this.socket.setEncoding("latin1").on("data", (text) => {
      this.received += text;
      const body = bodyOf(this.received);
      if (body === undefined) return;
      this.received = "";
      this.waiting?.resolve(body);
    });
  }

  async call(name: string, input: object): Promise<Observation> {
    const modern = this.era === "modern";
    const params = { name, arguments: input, ...(modern && { _meta: ENVELOPE }) };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
    const named = modern ? `\r\nMcp-Method: tools/call\r\nMcp-Name: ${name}` : "";
    const reply = await new Promise<string>((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.socket.write(`${this.head}${named}\r\nContent-Length: ${body.length}\r\n\r\n${body}`);
    });
    const observation = JSON.parse(/^data: (.*)$/m.exec(reply)?.[1] ?? reply).result
      ?.structuredContent;
    if (!observation) throw new Error(`${name} failed: ${reply}`);
    return observation;
  }

  close(): void {
    this.socket.destroy();
  }
}
