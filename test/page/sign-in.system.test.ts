// The official SDKs' own OAuth flows, with Chromium as the user and Caddy as the TLS proxy.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { request } from "node:https";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as OlderHttp } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, it, onTestFinished, vi } from "vitest";
import { agentOn, newClient, playOut } from "../arena.ts";
import { scratch, start, tiltyard } from "../cli.ts";
import { expectUsable, PHONE, shows, useBrowser } from "./browser.ts";

const open = useBrowser();

async function listening() {
  const server = createServer((_, response) => response.end("Signed in."));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return server;
}

/** A fetch that trusts one authority, and no other. */
function trusting(ca) {
  return async (url, init) => {
    const { method, headers, body, signal } = new Request(url, init);
    const options = { method, headers: Object.fromEntries(headers), signal, ca, family: 4 };
    const outgoing = request(url, options).on("error", () => {});
    const [response] = await once(outgoing.end(await new Response(body).text()), "response");
    const { statusCode: status } = response;
    return new Response(Readable.toWeb(response), { status, headers: response.headers });
  };
}

/** `serve` behind Caddy. With `replaceHost` the proxy sends its target's Host, as nginx does. */
async function publicArena(replaceHost) {
  const spare = await listening();
  const origin = `https://localhost:${spare.address().port}`;
  const [home, data] = [scratch(), scratch()];
  const serve = start(["serve", "--data", data, "--port", "0", "--public-url", origin, "--json"]);
  const { url } = await vi.waitFor(() => JSON.parse(serve.output.stdout), 30_000);
  const config = `{
    admin off
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
  }
  ${origin} {
    tls internal
    reverse_proxy ${url} {
      header_up Host ${replaceHost ? "{upstream_hostport}" : "{hostport}"}
    }
  }`;
  writeFileSync(join(home, "Caddyfile"), config);
  await once(spare.close(), "close");
  const env = { PATH: process.env.PATH, HOME: home };
  const caddy = spawn("caddy", ["run"], { cwd: home, env, stdio: "ignore" });
  onTestFinished(() => void caddy.kill("SIGKILL"));
  await once(caddy, "spawn");
  const ca = join(home, ".local/share/caddy/pki/authorities/local/root.crt");
  const fetch = await vi.waitFor(async () => {
    const trusted = trusting(readFileSync(ca));
    await trusted(`${origin}/healthz`);
    return trusted;
  }, 30_000);
  const token = (await tiltyard(["token", "add", "ada", "--data", data])).stdout.trim();
  const callback = `http://127.0.0.1:${(await listening()).address().port}/callback`;
  return { origin, data, token, fetch, ca, callback };
}

function visit(address, options = {}) {
  const tolerated = /^https:\/\/localhost:|status of 403/;
  return open(`${address}`, { ignoreHTTPSErrors: true, tolerated, ...options });
}

/** Gives the address to which the browser is sent back. */
async function allow(page, { token, callback }) {
  await shows(page, "h1", "Ada's chat");
  await page.getByLabel("Your token").fill(token);
  await page.keyboard.press("Enter");
  await page.waitForURL(`${callback}?*`);
  return new URL(page.url());
}

function memoryProvider(callback) {
  const kept = {};
  const keep = (name) => (value) => void Object.assign(kept, { [name]: value });
  return {
    kept,
    redirectUrl: callback,
    clientMetadata: { client_name: "Ada's chat", redirect_uris: [callback] },
    clientInformation: () => kept.client,
    saveClientInformation: keep("client"),
    tokens: () => kept.tokens,
    saveTokens: keep("tokens"),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep("verifier"),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep("discovery"),
    redirectToAuthorization: keep("address"),
    invalidateCredentials: () => void delete kept.tokens,
  };
}

const SDKS = {
  "the current TypeScript SDK": {
    client: () => newClient("modern"),
    Transport: StreamableHTTPClientTransport,
    finish: (transport, query) => transport.finishAuth(query),
    replaceHost: false,
  },
  "the older TypeScript SDK": {
    client: () => new OlderClient({ name: "test", version: "1" }),
    Transport: OlderHttp,
    finish: (transport, query) => transport.finishAuth(query.get("code")),
    replaceHost: true,
  },
};

it.each(Object.keys(SDKS))("%s signs in, plays, refreshes and is revoked", async (name) => {
  const { client, Transport, finish, replaceHost } = SDKS[name];
  const arena = await publicArena(replaceHost);
  const authProvider = memoryProvider(arena.callback);
  const { kept } = authProvider;
  const transport = new Transport(new URL(`${arena.origin}/mcp`), {
    authProvider,
    fetch: arena.fetch,
  });
  const agent = await agentOn(client(), transport);
  await agent.call("list_matches");
  expect(kept.address).toBeUndefined();

  const join = () => agent.call("join_match", { game: "connect4", opponent: "bot:greedy" });
  await expect(join()).rejects.toThrow(/Unauthorized/);
  await finish(transport, (await allow(await visit(kept.address), arena)).searchParams);
  const first = await join();

  const { refresh_token } = kept.tokens;
  kept.tokens.access_token = "tilta_expired";
  expect((await playOut(agent, first)).result.reason).toBe("played");
  expect(kept.tokens.refresh_token).not.toBe(refresh_token);
  expect((await agent.call("list_matches")).matches[0].agents).toContain("ada");

  await tiltyard(["token", "revoke", "ada", "--data", arena.data]);
  await expect(join()).rejects.toThrow(/Unauthorized/);
});

it("the Python SDK signs in from a phone, and its person's link opens", async () => {
  const arena = await publicArena(true);
  const script = fileURLToPath(new URL("../oauth_agent.py", import.meta.url));
  const python = spawn("python", [script, `${arena.origin}/mcp`, arena.callback], {
    env: { PATH: process.env.PATH, SSL_CERT_FILE: arena.ca },
    stdio: ["pipe", "pipe", "inherit"],
  });
  onTestFinished(() => void python.kill());
  const lines = createInterface(python.stdout)[Symbol.asyncIterator]();
  const address = (await lines.next()).value;

  const denied = await visit(address);
  await denied.getByRole("button", { name: "Deny" }).click();
  await denied.waitForURL(/error=access_denied/);

  const page = await visit(address, PHONE);
  await page.getByLabel("Your token").fill("tilt_mistyped");
  await page.getByRole("button", { name: "Allow" }).click();
  await shows(page, "[role=alert]", "not known here");
  await expectUsable(page);
  python.stdin.write(`${await allow(page, arena)}\n`);

  const link = (await lines.next()).value.split(" ").at(-1);
  expect(link).toContain(`${arena.origin}/#match=`);
  await shows(await visit(link), "button", "Resign");
});
