import type { IncomingMessage } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import OAuth2Server from "@node-oauth/oauth2-server";
import { LIMITS } from "@tiltyard/arena";
import { describeFaults } from "@tiltyard/engine";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { RESOURCE_METADATA, SCOPE } from "../challenge.ts";
import { UNKNOWN_TOKEN } from "../tokens.ts";
import { Authority } from "./authority.ts";
import { clientOf, GRANT_TYPES, mayRedirect, registerClient } from "./clients.ts";
import { consentPage, errorPage, PAGE_HEADERS } from "./consent-page.ts";
import type { Grants } from "./grants.ts";

type Env = { Bindings: HttpBindings; Variables: { issuer: string } };

const NEEDS_HTTPS = "Signing in needs HTTPS. The operator names that address with --public-url.";
const REPEATED = "A parameter is given twice.";

// Other parameters are dropped. That includes `scope`, since there is only one to give.
const requestSchema = z.object({
  response_type: z.literal("code"),
  client_id: z.string(),
  redirect_uri: z.string().optional(),
  code_challenge: z.string().regex(/^[\w-]{43}$/, "must be a SHA-256 hash in base64url"),
  code_challenge_method: z.literal("S256"),
  state: z
    .string()
    .regex(/^[ -~]*$/, "must be printable ASCII")
    .optional(),
  resource: z.string().optional(),
});

/** Undefined if a parameter is repeated. An empty one counts as absent (RFC 6749, 3.1). */
function parametersOf(encoded: string): Record<string, string> | undefined {
  const pairs = [...new URLSearchParams(encoded)].filter(([, value]) => value !== "");
  return new Set(pairs.map(([name]) => name)).size < pairs.length
    ? undefined
    : Object.fromEntries(pairs);
}

/** Why a token cannot be issued for a resource (RFC 8707), unless it is this arena. */
function targetProblem(resource: string | undefined, issuer: string): string | undefined {
  if (resource === undefined) return undefined;
  const named = URL.canParse(resource) && new URL(resource).href.replace(/\/$/, "");
  if (named !== issuer && named !== `${issuer}/mcp`) return `The resource here is ${issuer}/mcp.`;
}

function readRequest(url: string, issuer: string) {
  const parameters = parametersOf(new URL(url).search);
  if (!parameters) return REPEATED;
  const { data, error } = requestSchema.safeParse(parameters);
  if (!data) return describeFaults(error);
  const client = clientOf(data.client_id);
  if (!client) return "That client_id is not registered here.";
  const [only = ""] = client.redirectUris.length === 1 ? client.redirectUris : [];
  const query = { ...data, redirect_uri: data.redirect_uri ?? only };
  if (!mayRedirect(query.redirect_uri, client))
    return "The client did not register that redirect_uri.";
  return targetProblem(data.resource, issuer) ?? { client, query };
}

async function authorize(context: Context<Env>, authority: Authority) {
  const { issuer } = context.var;
  const request = readRequest(context.req.url, issuer);
  // Anyone can register an address, so redirecting before the user acts would be an open redirect.
  if (typeof request === "string") return context.html(errorPage(request), 400, PAGE_HEADERS);
  const { client, query } = request;
  const redirect = new URL(query.redirect_uri);
  const question = { client: client.name, redirect, arena: new URL(issuer) };
  if (context.req.method !== "POST") return context.html(consentPage(question), 200, PAGE_HEADERS);

  const form = new URLSearchParams(await context.req.text());
  if (form.get("decision") === "deny") {
    redirect.searchParams.set("error", "access_denied");
  } else {
    const code = await authority.authorize(query, form.get("token")?.trim() ?? "");
    if (!code) {
      return context.html(consentPage({ ...question, problem: UNKNOWN_TOKEN }), 403, PAGE_HEADERS);
    }
    redirect.searchParams.set("code", code);
  }
  if (query.state) redirect.searchParams.set("state", query.state);
  redirect.searchParams.set("iss", issuer);
  // Unlike 307, this does not post the token on to the client.
  return context.redirect(redirect.href, 303);
}

async function exchange(context: Context<Env>, authority: Authority) {
  const refuse = (error: string, description: string) =>
    context.json({ error, error_description: description }, 400);
  const parameters = parametersOf(await context.req.text());
  if (!parameters) return refuse("invalid_request", REPEATED);
  if (!parameters.grant_type) {
    return refuse("invalid_request", "Send grant_type in a form, as x-www-form-urlencoded.");
  }
  if (!GRANT_TYPES.includes(parameters.grant_type)) {
    return refuse("unsupported_grant_type", `Use ${GRANT_TYPES.join(" or ")}.`);
  }
  const { scope: _scope, resource, ...body } = parameters;
  const problem = targetProblem(resource, context.var.issuer);
  if (problem) return refuse("invalid_target", problem);
  try {
    return context.json(await authority.token(body));
  } catch (error) {
    if (!(error instanceof OAuth2Server.OAuthError) || error.code >= 500) throw error;
    return refuse(error.name, error.message);
  }
}

/** The arena as its own authorization server. `issuerOf` is undefined where OAuth would not be safe. */
export function oauthRoutes(
  grants: Grants,
  issuerOf: (incoming: IncomingMessage) => string | undefined,
): Hono<Env> {
  const authority = new Authority(grants);
  const app = new Hono<Env>();
  for (const path of ["/.well-known/*", "/oauth/*"]) {
    app.use(path, bodyLimit({ maxSize: LIMITS.body }), async (context, next) => {
      context.header("cache-control", "no-store");
      const issuer = issuerOf(context.env.incoming);
      if (!issuer) return context.text(NEEDS_HTTPS, 404);
      context.set("issuer", issuer);
      await next();
    });
  }
  app.on("GET", [RESOURCE_METADATA, `${RESOURCE_METADATA}/mcp`], ({ json, var: { issuer } }) =>
    json({
      resource: `${issuer}/mcp`,
      resource_name: "Tiltyard",
      authorization_servers: [issuer],
      scopes_supported: [SCOPE],
      bearer_methods_supported: ["header"],
    }),
  );
  app.get("/.well-known/oauth-authorization-server", ({ json, var: { issuer } }) =>
    json({
      issuer,
      authorization_endpoint: `${issuer}/oauth/authorize`,
      token_endpoint: `${issuer}/oauth/token`,
      registration_endpoint: `${issuer}/oauth/register`,
      scopes_supported: [SCOPE],
      response_types_supported: ["code"],
      response_modes_supported: ["query"],
      grant_types_supported: GRANT_TYPES,
      token_endpoint_auth_methods_supported: ["none"],
      code_challenge_methods_supported: ["S256"],
      authorization_response_iss_parameter_supported: true,
    }),
  );
  app.post("/oauth/register", async (context) => {
    const answer = registerClient(await context.req.json().catch(() => undefined));
    return context.json(answer, "error" in answer ? 400 : 201);
  });
  app.on(["GET", "POST"], "/oauth/authorize", (context) => authorize(context, authority));
  app.post("/oauth/token", (context) => exchange(context, authority));
  return app;
}
