import { EventEmitter } from "node:events";
import { LIMITS, LiveMatch, type Lobby, MatchSeat, Refusal } from "@tiltyard/arena";
import { InputError } from "@tiltyard/engine";
import type { Gateway } from "@tiltyard/host";
import type { Listener } from "@tiltyard/mcp";
import type { Home, Replay } from "@tiltyard/review";
import { ladderTables, listed, matchList, pageWith } from "@tiltyard/review";
import type { Standings } from "@tiltyard/tournament";
import type { Context } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { Feed } from "./feed.ts";
import { FrontPage } from "./front-page.ts";
import { personRoute, playMove, seatOfKey } from "./person.ts";
import { Streams, type Topic } from "./streams.ts";
import { throttled } from "./throttled.ts";

type Ladders = Record<string, Standings>;

const seatSchema = z.object({ id: z.string(), key: z.string() });
const choiceSchema = seatSchema.extend({
  turn: z.int().min(1),
  move: z.string().optional(),
  say: z.string().optional(),
  to: z.int().optional(),
});

/** What the page shows beside the lobby's matches. */
export interface PageSource {
  /** Parts of the front page. */
  home(): Partial<Home>;
  /** Throws an InputError if there is no such match. */
  match(id: string): LiveMatch | Replay;
}

function matchTopic(seat: MatchSeat, after: number): Topic {
  const feed = new Feed(seat.live, seat.number);
  // One frame is always sent again, so that a page that holds none has something to draw.
  const skip = Math.max(0, Math.min(after, seat.live.referee.steps.length + 1) - 1);
  return {
    watch: (changed) => seat.watch(changed),
    async next() {
      // Nobody hears of a move that a crash could still take back.
      await seat.live.sink.stored();
      const replay = feed.next(skip);
      const id = replay.from + replay.frames.length;
      return { json: JSON.stringify(replay), id, last: replay.status !== "live" };
    },
  };
}

interface Events {
  /** The page has been sent to a browser. */
  sent: [];
  /** A page has asked for something to show. */
  visited: [];
}

/** The page and its routes, on the listener of a command. */
export class PageServer extends EventEmitter<Events> {
  source?: PageSource;
  private readonly streams = new Streams();
  private readonly front = new FrontPage(() => this.home());
  /** Each fit reads every match, so an open page must not ask a large arena for one after each. */
  private readonly ladders = throttled(async () => {
    const reply = await this.lobby.matchmaker?.standings?.();
    const { ladders = {} } = reply?.whole ?? reply?.data ?? {};
    return ladderTables(Object.values(ladders as Ladders));
  });
  private url?: Promise<string>;

  constructor(
    private readonly lobby: Lobby,
    private readonly gateway: Gateway,
    private readonly rematch?: (match: LiveMatch) => LiveMatch,
  ) {
    super();
  }

  /** Starts to serve the page, unless it already does, and gives its address. */
  open(): Promise<string> {
    this.url ??= this.gateway.open().then(({ url, app }) => {
      this.mount(app);
      return `${url}/`;
    });
    return this.url;
  }

  /** Tells the open pages how things ended, and that no more will come. */
  close(): void {
    this.front.forget();
    this.streams.finish();
  }

  private mount(app: Listener["app"]): void {
    app.get("/", (context) => {
      context.env.outgoing.once("finish", () => this.emit("sent"));
      return context.html(pageWith({ mode: "served" }), 200, { "x-frame-options": "DENY" });
    });
    app.get("/api/home", (context) => {
      this.emit("visited");
      return this.streams.answer(context, () => this.front.topic());
    });
    app.get("/api/match", (context) => {
      const { id = "", key, after } = context.req.query();
      return this.streams.answer(context, () => this.topic(id, key, Number(after) || 0));
    });
    const limit = bodyLimit({ maxSize: LIMITS.body });
    app.post("/api/play", limit, (context) =>
      this.asPerson(context, choiceSchema, async (seat, { turn, move, say, to }) => {
        await (move === undefined ? seat.resign() : playMove(seat, turn, { move, say, to }));
        return {};
      }),
    );
    app.post("/api/rematch", limit, (context) =>
      this.asPerson(context, seatSchema, async ({ live }) => {
        if (!this.rematch) throw new Refusal("No match can be started here.");
        return { route: personRoute(this.rematch(live)) };
      }),
    );
  }

  /** Answers a request that holds the key to a person's seat. */
  private async asPerson<Body extends z.infer<typeof seatSchema>>(
    context: Context,
    schema: z.ZodType<Body>,
    act: (seat: MatchSeat, body: Body) => Promise<object>,
  ): Promise<Response> {
    const body = schema.safeParse(await context.req.json().catch(() => undefined)).data;
    if (!body) return context.json({ refusal: "That is not a choice of move." }, 400);
    const match = this.lobby.find(body.id);
    const seat = match && seatOfKey(match, body.key);
    if (!seat) return context.json({ refusal: "That link opens no seat here." }, 403);
    try {
      return context.json(await act(seat, body));
    } catch (error) {
      if (error instanceof Refusal) return context.json({ refusal: error.message });
      throw error;
    }
  }

  private topic(id: string, key: string | undefined, after: number): Topic {
    const match = this.lobby.find(id) ?? this.source?.match(id);
    if (!match) throw new InputError("There is no such match here.");
    this.emit("visited");
    if (!(match instanceof LiveMatch)) {
      return {
        watch: () => () => {},
        next: async () => ({ json: JSON.stringify(match), last: true }),
      };
    }
    const seat = key === undefined ? new MatchSeat(match, null) : seatOfKey(match, key);
    if (!seat) throw new InputError("That link opens no seat here.");
    return matchTopic(seat, Math.floor(after));
  }

  private async home(): Promise<Home> {
    const ladders = await this.ladders();
    const matches = this.lobby.matches.all().reverse();
    const arena: Home = {
      title: "Arena",
      live: matchList(matches.filter(({ over }) => !over).map(listed)),
      finished: matchList(matches.filter(({ over }) => over).map(listed)),
      ...ladders,
    };
    return { ...arena, ...this.source?.home() };
  }
}
