// The security rules of MCP's authorization spec and OAuth 2.1, request by request.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokens } from "@tiltyard/mcp";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { httpAgent, openArena, rpc, send, toolCall } from "../../../../test/arena.ts";

const PUBLIC = "https://arena.test";
const CALLBACK = "https://chat.test/callback?tenant=7";
const VERIFIER = "v".repeat(43);
const CHALLENGE = createHash("sha256").update(VERIFIER).digest("base64url");
const FORM = { "content-type": "application/x-www-form-urlencoded" };
const JOIN = toolCall("join_match", { game: "connect4", opponent: "human" });

const encode = (fields) =>
  `${new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined))}`;
const withJson = (answer) => ({ ...answer, ...JSON.parse(answer.text) });

/** An arena, and the steps of one registered client. Each takes fields to change. */
async function open(options = {}, known = undefined) {
  const arena = await openArena({ publicUrl: PUBLIC, ...options });
  const { url } = arena;
  const register = async (fields) => {
    const body = { client_name: "Chat", redirect_uris: [CALLBACK], ...fields };
    return withJson(await send(url, { path: "/oauth/register", body }));
  };
  const { client_id, token } = known ?? { ...(await register()), token: arena.token("ada") };
  const common = { client_id, redirect_uri: CALLBACK, resource: `${PUBLIC}/mcp` };
  const pkce = { code_challenge: CHALLENGE, code_challenge_method: "S256" };
  const path = (fields) =>
    `/oauth/authorize?${encode({ ...common, ...pkce, response_type: "code", state: "a b&c", ...fields })}`;
  const ask = (fields) => send(url, { method: "GET", path: path(fields) });
  const answer = (fields, form = { token }, headers = {}) =>
    send(url, { path: path(fields), headers: { ...FORM, ...headers }, body: encode(form) });
  const code = async () => new URL((await answer()).headers.location).searchParams.get("code");
  const post = async (fields) =>
    withJson(
      await send(url, {
        path: "/oauth/token",
        headers: FORM,
        body: encode({ ...common, ...fields }),
      }),
    );
  const exchange = (fields) =>
    post({ grant_type: "authorization_code", code_verifier: VERIFIER, ...fields });
  const refresh = ({ refresh_token }, fields) =>
    post({ grant_type: "refresh_token", refresh_token, ...fields });
  const signIn = async () => exchange({ code: await code() });
  const status = async ({ access_token }) =>
    (await send(url, { token: access_token, body: rpc("tools/list") })).status;
  const steps = { register, path, ask, answer, code, exchange, refresh, signIn, status };
  return { ...arena, ...steps, client_id, token };
}

function passMinutes(minutes) {
  vi.setSystemTime(Date.now() + minutes * 60_000);
  onTestFinished(() => void vi.useRealTimers());
}

describe("discovery", () => {
  it("leads from a 401 to both documents, at the public address", async () => {
    const { url } = await open();
    const get = async (path) => JSON.parse((await send(url, { method: "GET", path })).text);
    const metadata = `resource_metadata="${PUBLIC}/.well-known/oauth-protected-resource/mcp"`;
    const { status, headers } = await send(url, { body: JOIN });
    expect([status, headers["www-authenticate"]]).toEqual([
      401,
      `Bearer ${metadata}, scope="play"`,
    ]);
    const wrong = await send(url, { token: "tilta_0", body: JOIN });
    expect(wrong.headers["www-authenticate"]).toContain(`error="invalid_token", ${metadata}`);
    for (const suffix of ["", "/mcp"]) {
      expect(await get(`/.well-known/oauth-protected-resource${suffix}`)).toMatchObject({
        resource: `${PUBLIC}/mcp`,
        authorization_servers: [PUBLIC],
      });
    }
    expect(await get("/.well-known/oauth-authorization-server")).toMatchObject({
      issuer: PUBLIC,
      code_challenge_methods_supported: ["S256"],
    });
  });

  it("tells ChatGPT in its own way", async () => {
    const { url } = await open();
    const headers = { "user-agent": "openai-mcp/1.0.0" };
    const { status, result } = withJson(await send(url, { headers, body: JOIN }));
    expect([status, result.isError]).toEqual([200, true]);
    expect(result._meta["mcp/www_authenticate"][0]).toMatch(
      /resource_metadata=.*error_description=/,
    );
    const { tools } = withJson(await send(url, { body: rpc("tools/list") })).result;
    const schemes = (name) => tools.find((tool) => tool.name === name).securitySchemes;
    expect(schemes("join_match")).toEqual([{ type: "oauth2", scopes: ["play"] }]);
    expect(schemes("get_board")).toContainEqual({ type: "noauth" });
  });

  it("offers no sign-in over plain HTTP beyond this machine", async () => {
    const { url } = await openArena({ hosts: ["arena.test"] });
    const path = "/.well-known/oauth-authorization-server";
    const get = (headers) => send(url, { method: "GET", path, headers });
    expect(withJson(await get({})).issuer).toBe(url);
    expect(await get({ host: "arena.test" })).toMatchObject({ status: 404 });
    const proxied = await get({ host: "arena.test", "x-forwarded-proto": "https" });
    expect(withJson(proxied).issuer).toBe(PUBLIC);
    expect(await get({ host: "other.test" })).toMatchObject({ status: 403 });
  });
});

it.each([
  [{ publicUrl: PUBLIC }, {}, PUBLIC],
  [{ hosts: ["box.test"] }, { host: "box.test:81" }, "http://box.test:81"],
  [{ hosts: ["box.test"] }, { host: "box.test", "x-forwarded-proto": "https" }, "https://box.test"],
])(
  "links a person to the address that the caller used: %j %j",
  async (options, headers, origin) => {
    const { url, token } = await openArena(options);
    const { text } = await send(url, { token: token("ada"), headers, body: JOIN });
    expect(text).toContain(` ${origin}/#match=`);
  },
);

describe("the consent page", () => {
  it("names the client as text, and where access goes, and cannot be framed", async () => {
    const { ask, register } = await open();
    const { client_id } = await register({ client_name: "<script>Chat" });
    const { text, headers } = await ask({ client_id });
    expect(text).toMatch(/&lt;script&gt;Chat.*<strong>chat\.test</s);
    expect(headers).toMatchObject({ "x-frame-options": "DENY", "cache-control": "no-store" });
  });

  it("returns with the state and the issuer, whether allowed or denied", async () => {
    const { answer } = await open();
    const query = ({ headers }) => Object.fromEntries(new URL(headers.location).searchParams);
    const always = { tenant: "7", state: "a b&c", iss: PUBLIC };
    const allowed = await answer();
    expect([allowed.status, query(allowed)]).toEqual([
      303,
      { ...always, code: expect.any(String) },
    ]);
    expect(query(await answer({}, { decision: "deny" }))).toEqual({
      ...always,
      error: "access_denied",
    });
  });

  it("redirects no faulty request", async () => {
    const { url, path, ask, answer } = await open();
    for (const fields of [
      { redirect_uri: "https://chat.test/callback" },
      { redirect_uri: `${CALLBACK}&more` },
      { redirect_uri: "https://chat.test:8443/callback?tenant=7" },
      { client_id: "unknown" },
      { code_challenge: undefined },
      { code_challenge_method: undefined },
      { code_challenge_method: "plain" },
      { response_type: "token" },
      { resource: "https://other.test/mcp" },
    ]) {
      for (const { status, headers } of [await ask(fields), await answer(fields)]) {
        expect([fields, status, headers.location]).toEqual([fields, 400, undefined]);
      }
    }
    expect((await send(url, { method: "GET", path: `${path()}&state=b` })).status).toBe(400);
  });

  it("takes only a holder's own token, posted from its own page", async () => {
    const { answer, signIn, token } = await open();
    const { access_token } = await signIn();
    for (const wrong of ["", "tilt_0", access_token]) {
      expect((await answer({}, { token: wrong })).status).toBe(403);
    }
    expect((await answer({}, { token }, { origin: "https://other.test" })).status).toBe(403);
    expect((await answer({}, { token: ` ${token}\n` }, { origin: PUBLIC })).status).toBe(303);
  });
});

describe("registration", () => {
  it("takes only HTTPS and loopback addresses, and any port of the latter", async () => {
    const { register, ask } = await open();
    const bad = [
      "http://chat.test/",
      "javascript:x",
      "https://a.test/#x",
      "https://a@b.test/",
      "/x",
    ];
    for (const uri of bad) {
      expect((await register({ redirect_uris: [uri] })).error, uri).toBe("invalid_redirect_uri");
    }
    const { client_id } = await register({ redirect_uris: ["http://127.0.0.1:1/back"] });
    expect((await ask({ client_id, redirect_uri: "http://127.0.0.1:2/back" })).status).toBe(200);
    expect((await ask({ client_id, redirect_uri: "http://127.0.0.1:2/else" })).status).toBe(400);
  });

  it("refuses a body past the limit", async () => {
    const { url } = await open();
    const body = { client_name: "x".repeat(70_000) };
    expect((await send(url, { path: "/oauth/register", body })).status).toBe(413);
  });
});

describe("a code", () => {
  it("is bound to its verifier, client, address and resource, and expires", async () => {
    const { code, exchange, register } = await open();
    const { client_id } = await register();
    for (const [fields, error] of [
      [{ code_verifier: "w".repeat(43) }, "invalid_grant"],
      [{ code_verifier: undefined }, "invalid_grant"],
      [{ client_id }, "invalid_grant"],
      [{ client_id: "unknown" }, "invalid_client"],
      [{ redirect_uri: "https://other.test/" }, "invalid_request"],
      [{ resource: "https://other.test/mcp" }, "invalid_target"],
      [{ grant_type: "client_credentials" }, "unsupported_grant_type"],
    ]) {
      expect(await exchange({ code: await code(), ...fields })).toMatchObject({
        status: 400,
        error,
      });
    }
    passMinutes(0);
    const late = await code();
    passMinutes(6);
    expect((await exchange({ code: late })).error).toBe("invalid_grant");
  });

  it("ends its grant when it is used again", async () => {
    const arena = await open();
    const code = await arena.code();
    const first = await arena.exchange({ code });
    expect([first.headers["cache-control"], await arena.status(first)]).toEqual(["no-store", 200]);
    expect((await arena.exchange({ code })).error).toBe("invalid_grant");
    expect(await arena.status(first)).toBe(401);
  });
});

describe("a grant", () => {
  it("plays as the holder, from the Authorization header alone", async () => {
    const { url, token, signIn, status } = await open();
    const { access_token, refresh_token } = await signIn();
    const { match } = await (await httpAgent(url, access_token)).call(
      "join_match",
      JOIN.params.arguments,
    );
    const { matches } = await (await httpAgent(url, token)).call("list_matches");
    expect(matches).toMatchObject([{ match, yours: true }]);
    expect(
      (await send(url, { path: `/mcp?access_token=${access_token}`, body: JOIN })).status,
    ).toBe(401);
    expect(await status({ access_token: refresh_token })).toBe(401);
    expect(await (await open()).status({ access_token })).toBe(401);
  });

  it("is refreshed by its own client, once for each refresh token", async () => {
    const { signIn, refresh, register, status } = await open();
    const first = await signIn();
    passMinutes(61);
    expect(await status(first)).toBe(401);
    const { client_id } = await register();
    expect((await refresh(first, { client_id })).error).toBe("invalid_grant");
    const second = await refresh(first, { scope: "play offline_access" });
    expect(await status(second)).toBe(200);
    expect((await refresh(first)).error).toBe("invalid_grant");
    expect([await status(second), (await refresh(second)).error]).toEqual([401, "invalid_grant"]);
  });

  it("expires after 90 days without use", async () => {
    const { signIn, refresh } = await open();
    const tokens = await signIn();
    passMinutes(91 * 24 * 60);
    expect((await refresh(tokens)).error).toBe("invalid_grant");
  });

  it("outlives a restart, and is stored only as hashes", async () => {
    const before = await open();
    const tokens = await before.signIn();
    await before.close();
    const after = await open({ data: before.data }, before);
    expect(await after.status(tokens)).toBe(200);
    expect(await after.status(await after.refresh(tokens))).toBe(200);
    const stored = readFileSync(join(before.data, "grants.jsonl"), "utf8");
    expect(stored).toMatch(/^\{"format":1,/);
    const secrets = `${before.token} ${tokens.access_token} ${tokens.refresh_token}`.match(
      /[\da-f]{32}/g,
    );
    expect(secrets).toHaveLength(4);
    for (const secret of secrets)
      expect(stored + before.logged + after.logged).not.toContain(secret);
  });

  it("ends with its token, even for an open wait or if the name gets a new one", async () => {
    const { url, data, signIn, code, exchange, refresh, status } = await open();
    const [tokens, unused] = [await signIn(), await code()];
    const agent = await httpAgent(url, tokens.access_token);
    await agent.call("join_match", { game: "connect4" });
    const wait = send(url, {
      token: tokens.access_token,
      body: toolCall("wait_for_turn", { timeout_s: 0.3 }),
    });
    await agent.call("list_games");
    new Tokens(data).revoke("ada");
    new Tokens(data).add("ada");
    expect((await wait).text).toMatch(/revoked/);
    expect(await status(tokens)).toBe(401);
    expect((await refresh(tokens)).error).toBe("invalid_grant");
    expect((await exchange({ code: unused })).error).toBe("invalid_grant");
  });
});
