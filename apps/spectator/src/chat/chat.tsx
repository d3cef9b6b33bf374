// The page inside a chat host. It reaches the arena only through the host, by the arena's own tools.
import type { App, McpUiHostContext } from "@modelcontextprotocol/ext-apps";
import { render } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Replay } from "../data.ts";
import { Banner, Header } from "../header.tsx";
import { MatchPage } from "../match-page/match-page.tsx";
import type { Route } from "../route.ts";
import { appSource, replayIn, textIn } from "../sources/app.ts";
import "./chat.css";
import { Picker, type Started } from "./picker.tsx";

const NO_ROUTE: Route = {};

function Chat({ app, first, error }: { app: App; first?: Replay; error?: string }) {
  const [failed, setFailed] = useState(error);
  const [match, setMatch] = useState<Started | undefined>(first && { id: first.id });
  const source = useMemo(() => appSource(app), [app]);
  if (failed) {
    return (
      <>
        <Header title="The match cannot be shown" />
        <Banner text={failed} role="alert" />
        <button type="button" onClick={() => setFailed(undefined)}>
          Choose a match
        </button>
      </>
    );
  }
  if (!match) return <Picker app={app} onStart={setMatch} />;
  const { id, link, untold } = match;
  const tools = (
    <>
      {link && (
        <button type="button" class="primary" onClick={() => app.openLink({ url: link })}>
          Take your seat
        </button>
      )}
      <button type="button" onClick={() => setMatch(undefined)}>
        New fight
      </button>
    </>
  );
  return (
    <>
      <MatchPage key={id} source={source} id={id} route={NO_ROUTE} tools={tools} />
      {untold && <Banner text={`Ask your assistant to play Tiltyard match ${id}.`} />}
    </>
  );
}

function followTheme(context: McpUiHostContext | undefined): void {
  if (context?.theme) document.documentElement.dataset.theme = context.theme;
}

export async function startChat(root: HTMLElement): Promise<void> {
  document.documentElement.classList.add("chat");
  const app = new McpApp({ name: "Tiltyard", version: "1" });
  const show = (first?: Replay, error?: string) =>
    render(<Chat key={first?.id ?? error} app={app} first={first} error={error} />, root);
  app.addEventListener("toolresult", (result) =>
    show(replayIn(result), result.isError ? textIn(result) : undefined),
  );
  app.addEventListener("toolcancelled", () => show());
  app.addEventListener("hostcontextchanged", followTheme);
  await app.connect();
  followTheme(app.getHostContext());
}
