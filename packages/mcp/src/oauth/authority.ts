import OAuth2Server from "@node-oauth/oauth2-server";
import { sha256 } from "@tiltyard/engine";
import { randomSecret } from "@tiltyard/store";
import { SCOPE } from "../challenge.ts";
import { type Client, clientOf, mayRedirect } from "./clients.ts";
import {
  type Consent,
  type Grants,
  newAccessToken,
  newRefreshToken,
  type TokenPair,
} from "./grants.ts";

/** In seconds. A refresh token's starts again at each use. */
const LIFETIMES = {
  authorizationCodeLifetime: 5 * 60,
  accessTokenLifetime: 60 * 60,
  refreshTokenLifetime: 90 * 24 * 60 * 60,
};

type Model = OAuth2Server.AuthorizationCodeModel & OAuth2Server.RefreshTokenModel;

/** The code and refresh grants, as the library runs them, over our tokens and grants. */
export class Authority {
  /** By their hashes. A used one is kept until it expires, so that a second use is noticed. */
  private readonly codes = new Map<string, OAuth2Server.AuthorizationCode & { used?: boolean }>();

  constructor(private readonly grants: Grants) {}

  /** A code for a request that a token's holder has allowed. Undefined if the token is not known. */
  async authorize(query: Record<string, string>, token: string): Promise<string | undefined> {
    if (this.grants.tokens.holder(token) === undefined) return undefined;
    const consent: Consent = { secret: randomSecret(), holder: sha256(token) };
    const code = await this.server(query.client_id).authorize(
      new OAuth2Server.Request({ method: "GET", headers: {}, query }),
      new OAuth2Server.Response(),
      { allowEmptyState: true, authenticateHandler: { handle: () => consent } },
    );
    return code.authorizationCode;
  }

  /** The body of the token endpoint's answer. Throws an OAuthError. */
  async token(body: Record<string, string>): Promise<object> {
    const headers = { "content-type": "application/x-www-form-urlencoded", "content-length": "1" };
    const response = new OAuth2Server.Response();
    await this.server(body.client_id).token(
      new OAuth2Server.Request({ method: "POST", headers, query: {}, body }),
      response,
      { requireClientAuthentication: { authorization_code: false, refresh_token: false } },
    );
    return response.body;
  }

  private server(clientId = ""): OAuth2Server {
    return new OAuth2Server({ ...LIFETIMES, requirePKCE: true, model: this.model(clientId) });
  }

  private model(clientId: string): Model {
    const { codes, grants } = this;
    const client = clientOf(clientId);
    return {
      getClient: async () => client,
      validateRedirectUri: async (uri, known) => mayRedirect(uri, known as Client),
      validateScope: async () => [SCOPE],
      generateAccessToken: async () => newAccessToken(),
      generateRefreshToken: async (_client, user) => newRefreshToken(user as Consent),
      async saveAuthorizationCode(code, client, user) {
        for (const [key, { expiresAt }] of codes) {
          if (expiresAt > new Date()) break;
          codes.delete(key);
        }
        const saved = { ...code, client, user };
        codes.set(sha256(code.authorizationCode), saved);
        return saved;
      },
      async getAuthorizationCode(code) {
        const saved = codes.get(sha256(code));
        return saved && grants.tokens.holderOfHash(saved.user.holder) !== undefined && saved;
      },
      async revokeAuthorizationCode(code) {
        const first = !code.used;
        code.used = true;
        // Whoever used it first may have stolen it (RFC 6749, 4.1.2).
        if (!first) grants.end(code.user as Consent);
        return first;
      },
      async getRefreshToken(refreshToken) {
        const user = grants.redeem(refreshToken, clientId);
        if (!client || !user) return undefined;
        return { refreshToken, refreshTokenExpiresAt: user.expires, scope: [SCOPE], client, user };
      },
      // The line that records a new refresh token also ends the old one, so a crash loses neither.
      revokeToken: async () => true,
      async saveToken(token, client, user) {
        grants.issue(user as Consent, client.id, token as TokenPair);
        return { ...(token as TokenPair), scope: [SCOPE], client, user };
      },
      // The listener checks access tokens itself.
      getAccessToken: async () => undefined,
    };
  }
}
