// The MCP App: a tool, and the page that a chat host draws for it.
import { defineTool, type Extras, observationText } from "@tiltyard/mcp";
import type { AppMeta } from "@tiltyard/review";
import { pageWith } from "@tiltyard/review";
import { z } from "zod";
import { Feed } from "./feed.ts";

const URI = "ui://tiltyard/arena.html";
const WAIT_MS = 25_000;

const showArena = defineTool({
  name: "show_arena",
  description:
    "Show the user a match as a spectator sees it, live. With no match, let them pick a game and a bot for you to fight.",
  input: {
    match: z.string().optional().describe("May be left out while you have one match"),
    after: z
      .int()
      .min(1)
      .max(1e9)
      .optional()
      .describe("Wait until the spectator's turn is past this"),
  },
  readOnly: true,
  meta: { ui: { resourceUri: URI } },
  async run(access, { match, after = 0 }, { mcpReq }) {
    if (match === undefined && access.seats().length !== 1) {
      const games = access.offers.map(({ game }) => game.name);
      const text = `No match is named. The games are ${games.join(", ")}. Start one with join_match, or name one from list_matches.`;
      return { text, data: { games, note: text } };
    }
    const seat = access.watch(match);
    const turn = () => seat.live.referee.steps.length + 1;
    if (turn() <= after) await access.waits.on(seat, WAIT_MS, mcpReq.signal);
    const observation = seat.observe();
    const replay = new Feed(seat.live, null).next(after);
    const meta = {
      "tiltyard/replay": replay,
    } satisfies AppMeta;
    return { text: observationText(seat, observation), data: { ...observation }, meta };
  },
});

export const pageExtras: Extras = {
  tools: [showArena],
  resources: [
    {
      uri: URI,
      name: "arena",
      description: "The spectator's page, for chat hosts that show MCP Apps",
      mimeType: "text/html;profile=mcp-app",
      meta: { ui: { prefersBorder: true } },
      read: () => pageWith({ mode: "app" }),
    },
  ],
};
