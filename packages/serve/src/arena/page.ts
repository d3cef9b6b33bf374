import type { Lobby, MatchSeat } from "@tiltyard/arena";
import type { Gateway } from "@tiltyard/host";
import { openBrowser } from "../page/browser.ts";
import type { PageServer } from "../page/page-server.ts";
import { seatKey } from "../page/person.ts";

export { pageExtras } from "../page/app.ts";

/** An arena's page, which is loaded on first use: an arena on stdio seldom needs it. */
export class ArenaPage {
  private server?: Promise<PageServer>;

  constructor(
    private readonly lobby: Lobby,
    private readonly gateway: Gateway,
  ) {}

  /** Serves the page on the arena's listener, and gives its address. */
  async open(): Promise<string> {
    this.server ??= import("../page/page-server.ts").then(
      ({ PageServer }) => new PageServer(this.lobby, this.gateway),
    );
    return (await this.server).open();
  }

  /**
   * Lets a person play a seat from the page, and returns a sentence for the caller. Only a `local`
   * caller, who started this process, may have it start a browser. `origin` is the arena's as the
   * caller knows it.
   */
  async invite(seat: MatchSeat, local: boolean, origin?: string): Promise<string> {
    const route = new URLSearchParams({ match: seat.match, key: seatKey(seat.live, seat.number) });
    const own = await this.open();
    const link = `${origin ? `${origin}/` : own}#${route}`;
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
