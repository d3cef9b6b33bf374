import { html, raw } from "hono/html";

/** No script runs, and no other site can frame the page. */
export const PAGE_HEADERS = {
  "content-security-policy":
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
  "x-frame-options": "DENY",
  // With no-referrer a browser would post the form with `Origin: null`.
  "referrer-policy": "same-origin",
};

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
  main { max-width: 30rem; margin: 10vh auto; padding: 0 1rem; overflow-wrap: anywhere }
  h1 { font-size: 1.4rem; line-height: 1.3 }
  label { display: block; font-weight: 600 }
  input { box-sizing: border-box; width: 100%; margin: .25rem 0 1rem; padding: .5rem; font: inherit }
  button { margin-right: .5rem; padding: .5rem 1.5rem; border: 1px solid; border-radius: .3rem;
    background: none; color: inherit; font: inherit; cursor: pointer }
  button[value=allow] { border-color: #1d4ed8; background: #1d4ed8; color: white }
  [role=alert] { padding-left: .75rem; border-left: .25rem solid #dc2626 }`;

function page(title: string, body: unknown) {
  return html`<!doctype html>
<html lang="en">
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <link rel="icon" href="data:,">
  <title>${title} · Tiltyard</title>
  <style>${raw(STYLE)}</style>
  <main>${body}</main>
</html>`;
}

interface Question {
  client: string;
  redirect: URL;
  arena: URL;
  problem?: string;
}

/** The form posts to the page's own address, which holds the request. */
export function consentPage({ client, redirect, arena, problem }: Question) {
  const local = redirect.protocol === "http:" ? ", a program on this computer" : "";
  return page(
    "Sign in",
    html`<h1>Let “<bdi>${client}</bdi>” play as you?</h1>
    <p>It could join matches, see your side of them, move and resign in the Tiltyard arena at
      ${arena.host}, until your token is revoked. It is not shown the token.</p>
    <p>The client chose that name itself. Access goes to <strong>${redirect.host}</strong>${local}.
      Allow it only if you began this sign-in there.</p>
    ${problem && html`<p role="alert">${problem}</p>`}
    <form method="post">
      <label for="token">Your token, from the arena's operator</label>
      <input id="token" name="token" type="password" placeholder="tilt_…" autocomplete="off" required autofocus>
      <button type="submit" name="decision" value="allow">Allow</button>
      <button type="submit" name="decision" value="deny" formnovalidate>Deny</button>
    </form>`,
  );
}

export function errorPage(problem: string) {
  return page(
    "Cannot sign in",
    html`<h1>This sign-in request is not valid</h1>
    <p role="alert">${problem}</p>
    <p>Connect again from your client.</p>`,
  );
}
