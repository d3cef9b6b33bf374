import type { ServerResponse } from "node:http";

/** The reply to one of a program's requests. Nothing is sent once the program has hung up. */
export class ProxyReply {
  /** Fires when the connection closes. */
  readonly closed: AbortSignal;

  constructor(private readonly response: ServerResponse) {
    const controller = new AbortController();
    response.on("close", () => controller.abort());
    this.closed = controller.signal;
  }

  get started(): boolean {
    return this.response.headersSent;
  }

  write(type: string, text: string, status = 200): void {
    if (!this.started) this.response.writeHead(status, { "content-type": type });
    this.response.write(text);
  }

  end(): void {
    this.response.end();
  }

  whole(status: number, json: string): void {
    this.write("application/json", json, status);
    this.end();
  }

  /** An error in the shape that both vendors' SDKs read. A stream that has begun is broken off. */
  refuse(status: number, reason: string): void {
    if (this.started) {
      this.response.destroy();
      return;
    }
    const error = { type: "invalid_request_error", message: `Tiltyard: ${reason}` };
    this.response.setHeader("x-should-retry", "false");
    this.whole(status, JSON.stringify({ type: "error", error }));
  }
}
