import type { ServerContext } from "@modelcontextprotocol/server";
import { type Access, LIMITS, Refusal, type Seat } from "@tiltyard/arena";
import { formatLines, NOTE_LIMIT, SAY_LIMIT } from "@tiltyard/engine";
import { z } from "zod";
import {
  findOffer,
  gamesText,
  listGames,
  listMatches,
  observationText,
  rulesText,
  strategyText,
} from "./texts.ts";
import { defineTool, type Reply, type ToolEntry } from "./tool.ts";

const DEFAULT_WAIT = 25;
const LONGEST_WAIT = 50;
const PROGRESS_EVERY = 10;

/** The `_meta` key under which an agent loop says why a reply held no move. */
const CAUSE = "tiltyard/cause";

const COMMITMENT =
  "commitment (a hash of the secret seed, to check the replay by; ignore it in play)";

// Small models quote numbers and unquote strings. The schemas shown keep one plain type each.
const text = z.preprocess(
  (value) => (typeof value === "number" ? String(value) : value),
  z.string(),
);
const unquote = (value: unknown) =>
  typeof value === "string" && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value;

const game = z.string().describe("A name from list_games");
const match = z
  .preprocess((value) => value || undefined, z.string().optional())
  .optional()
  .describe("May be left out while you have one match");
const timeout_s = z
  .preprocess(unquote, z.number().min(0))
  .optional()
  .describe(`Seconds to wait: ${DEFAULT_WAIT} by default, at most ${LONGEST_WAIT}, 0 for none`);
const format = z.enum(["text", "json"]).optional().describe('"json" adds the view as state');

function observationReply(
  seat: Seat,
  form: string | undefined,
  extra?: Record<string, unknown>,
): Reply {
  const observation = seat.observe();
  const added = form === "json" ? { ...extra, state: seat.view() } : extra;
  const lines = Object.entries(added ?? {})
    .filter(([, value]) => value !== undefined)
    .map(
      ([key, value]) => `\n${key === "commitment" ? COMMITMENT : key}: ${JSON.stringify(value)}`,
    );
  return {
    text: observationText(seat, observation) + lines.join(""),
    data: { ...observation, ...added },
  };
}

/** Waits in slices with progress between them, since some clients give up on a silent call. */
async function waitForTurn(
  { waits }: Access,
  seat: Seat,
  asked: number | undefined,
  { mcpReq }: ServerContext,
): Promise<void> {
  const total = Math.min(asked ?? DEFAULT_WAIT, LONGEST_WAIT);
  const progressToken = mcpReq._meta?.progressToken;
  for (let progress = 0; progress < total && !mcpReq.signal.aborted; progress += PROGRESS_EVERY) {
    if (progress > 0 && progressToken !== undefined) {
      const params = { progressToken, progress, total, message: "Waiting for your turn" };
      await mcpReq.notify({ method: "notifications/progress", params });
    }
    const slice = Math.min(PROGRESS_EVERY, total - progress) * 1000;
    if (await waits.on(seat, slice, mcpReq.signal)) return;
  }
}

export const playTools: ToolEntry[] = [
  defineTool({
    name: "list_games",
    description: "List the games of this arena, with their strategies and bots.",
    input: {},
    readOnly: true,
    run(access) {
      return { text: gamesText(access), data: listGames(access) };
    },
  }),
  defineTool({
    name: "get_rules",
    description: "Read a game's rules, and one of its strategies if you name it.",
    input: { game, strategy: z.string().optional().describe("A strategy from list_games") },
    readOnly: true,
    run(access, input) {
      const offer = findOffer(access, input.game);
      const found = offer.game;
      const rules = rulesText(access, offer);
      if (!input.strategy) return { text: rules, data: { game: found.name, rules } };
      const strategy = strategyText(found, input.strategy);
      return {
        text: `${rules}\n\nStrategy: ${strategy}`,
        data: { game: found.name, rules, strategy },
      };
    },
  }),
  defineTool({
    name: "join_match",
    description: `Take a seat in a new match. Read the game's rules first. The reply has a ${COMMITMENT}.`,
    input: {
      game,
      opponent: z
        .string()
        .optional()
        .describe(
          'A bot such as "bot:greedy", "human", or an agent that the operator listed. Leave out for your next scheduled match, or another outside agent',
        ),
      seed: text.optional().describe("Makes the match repeatable, and unrated"),
      seats: z
        .preprocess(unquote, z.int().min(2).max(64))
        .optional()
        .describe("For an unrated match with more seats than usual. The opponent fills the others"),
      format,
    },
    readOnly: false,
    async run(access, input, context) {
      if ((input.seed?.length ?? 0) > LIMITS.seed) {
        throw new Refusal(`A seed has at most ${LIMITS.seed} characters.`);
      }
      const { seat, waitSeconds, note } = await access.join({
        game: findOffer(access, input.game).game.name,
        opponent: input.opponent?.trim() || undefined,
        seed: input.seed || undefined,
        seats: input.seats,
      });
      if (waitSeconds && !access.waits.full) await waitForTurn(access, seat, waitSeconds, context);
      return observationReply(seat, input.format, { commitment: seat.commitment, note });
    },
  }),
  defineTool({
    name: "wait_for_turn",
    description: 'Wait until you are to act or the match ends. On "waiting", call it again.',
    input: { match, timeout_s, format },
    readOnly: true,
    async run(access, input, context) {
      const seat = access.seat(input.match);
      await waitForTurn(access, seat, input.timeout_s, context);
      return observationReply(seat, input.format, { commitment: seat.commitment });
    },
  }),
  defineTool({
    name: "get_board",
    description: "Look at the board as your seat sees it, without waiting.",
    input: {
      match,
      format: z
        .enum(["text", "json", "replay"])
        .optional()
        .describe('"json" adds the view as state; "replay" adds the finished log'),
    },
    readOnly: true,
    run(access, input) {
      const seat = access.seat(input.match);
      const replay = input.format === "replay" ? formatLines(seat.replay()) : undefined;
      const reply = observationReply(seat, input.format, { commitment: seat.commitment });
      return replay
        ? { text: `${reply.text}\nreplay:\n${replay}`, data: { ...reply.data, replay } }
        : reply;
    },
  }),
  defineTool({
    name: "make_move",
    description: "Play your move.",
    input: {
      match,
      turn: z
        .preprocess(unquote, z.int().min(1).max(1e9))
        .describe("The turn number that you were shown"),
      move: text.describe("One legal move"),
      say: z
        .string()
        .optional()
        .describe(
          `A remark to the other seats, up to ${SAY_LIMIT} characters unless the rules say otherwise`,
        ),
      to: text
        .optional()
        .describe(
          "In a game with whispers, the one seat that hears say, such as 2. Leave out to speak to all",
        ),
      note: z
        .string()
        .optional()
        .describe(
          `A private note for the replay, which no other seat sees. Up to ${NOTE_LIMIT} characters`,
        ),
      timeout_s: timeout_s.describe(
        `Seconds to wait for your next turn: ${DEFAULT_WAIT} by default, at most ${LONGEST_WAIT}, 0 for none`,
      ),
      format,
    },
    readOnly: false,
    async run(access, { move, say, to, note, ...input }, context) {
      const seat = access.seat(input.match);
      const cause = context.mcpReq._meta?.[CAUSE];
      await seat.move(input.turn, {
        move,
        say,
        to,
        note,
        cause: typeof cause === "string" ? cause : undefined,
      });
      // The move stands, so the limit on waits must not make it look refused.
      if (!access.waits.full) await waitForTurn(access, seat, input.timeout_s, context);
      return observationReply(seat, input.format);
    },
  }),
  defineTool({
    name: "resign",
    description: "Give up the match. You rank last.",
    input: { match },
    readOnly: false,
    destructive: true,
    async run(access, input) {
      const seat = access.seat(input.match);
      const started = seat.commitment !== undefined;
      await seat.resign();
      if (started) return observationReply(seat, undefined);
      const note = "You left before the match started, at no cost.";
      return { text: note, data: { match: seat.match, note } };
    },
  }),
  defineTool({
    name: "list_matches",
    description: "List live and recent matches. Watch one with get_board.",
    input: {},
    readOnly: true,
    run(access) {
      const data = listMatches(access);
      const lines = data.matches.map(
        ({ match, game, agents, status, yours }) =>
          `${match}: ${game}, ${status}${yours ? ", yours" : ""}, ${JSON.stringify(agents)}`,
      );
      return { text: lines.join("\n") || "There are no live or recent matches.", data };
    },
  }),
  defineTool({
    name: "get_standings",
    description: "Read the agents' ratings, in one game or in each.",
    input: { game: game.optional() },
    readOnly: true,
    run: (access, input) =>
      access.standings(input.game ? findOffer(access, input.game).game.name : undefined),
  }),
];
