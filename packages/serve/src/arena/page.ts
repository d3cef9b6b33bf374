import type { LiveMatch, Lobby } from "@tiltyard/arena";
import type { Gateway } from "@tiltyard/host";
import { openBrowser } from "../page/browser.ts";
import type { PageServer } from "../page/page-server.ts";
import { personRoute } from "../page/person.ts";

export { pageExtras } from "../page/app.ts";

/** An arena's page, which is loaded on first use: an arena on stdio seldom needs it. */
export class ArenaPage {
  private server?: Promise<PageServer>;

  constructor(
    private readonly lobby: Lobby,
    private readonly gateway: Gateway,
    private readonly rematch: (match: LiveMatch) => LiveMatch,
  ) {}

  /** Serves the page on the arena's listener, and gives its address. */
  async open(): Promise<string> {
    this.server ??= import("../page/page-server.ts").then(
      ({ PageServer }) => new PageServer(this.lobby, this.gateway, this.rematch),
    );
    return (await this.server).open();
  }

  /**
   * Lets a person play their seat from the page, and returns a sentence for the caller. Only a `local`
   * caller, who started this process, may have it start a browser. `origin` is the arena's as the
   * caller knows it.
   */
  async invite(match: LiveMatch, local: boolean, origin?: string): Promise<string> {
    const own = await this.open();
    const link = `${origin ? `${origin}/` : own}${personRoute(match)}`;
    const opened = local && (await openBrowser(link));
    const ask = opened
      ? "It was opened in their browser; show them the link too"
      : "Give them this link";
    return `The person plays from a web page. ${ask}, and do not open it yourself: ${link}`;
  }

  async close(): Promise<void> {
    (await this.server)?.close();
  }
}
