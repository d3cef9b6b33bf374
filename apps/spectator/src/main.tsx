import { render } from "preact";
import "./base.css";
import { startChat } from "./chat/chat.tsx";
import type { Boot } from "./data.ts";
import { HomePage } from "./home/home.tsx";
import { MatchPage } from "./match-page/match-page.tsx";
import { useRoute } from "./route.ts";
import { fileSource } from "./sources/file.ts";
import { servedSource } from "./sources/served.ts";
import { readBlock, type Source } from "./sources/source.ts";
import { restoreTheme } from "./theme.ts";

/** `only` is the match of a page that has no other. */
function Site({ source, only }: { source: Source; only?: string }) {
  const route = useRoute();
  const id = only ?? route.match;
  if (!id) return <HomePage source={source} route={route} />;
  return <MatchPage key={`${id} ${route.key}`} source={source} id={id} route={route} />;
}

async function start(boot: Boot, root: HTMLElement): Promise<void> {
  if (boot.mode === "app") {
    await startChat(root);
  } else if (boot.mode === "served") {
    render(<Site source={servedSource} />, root);
  } else {
    const only = boot.home ? undefined : boot.matches[0];
    render(<Site source={fileSource(boot.matches, boot.home)} only={only} />, root);
  }
}

restoreTheme();
const boot = readBlock<Boot>("boot");
const root = document.getElementById("page");
if (boot && root) void start(boot, root);
