// Decisions as chat messages, in the form that TRL and chat templates read.
import {
  buildHistory,
  type Exchange,
  jsonObject,
  layOut,
  MOVE_TOOL,
  type MoveTool,
  moveToolOf,
  type Reply,
  type ReplyMode,
  readMove,
  replySchema,
  schemaOf,
  systemPrompt,
} from "@tiltyard/agents";
import { type AnyGame, at, type CallLine, cached, type Header, talkTerms } from "@tiltyard/engine";
import { modelSettings } from "@tiltyard/host";
import { playTools } from "@tiltyard/mcp";
import type { Decision, Example } from "./training.ts";

type Choice = { move: string } & Pick<Example, "say" | "to">;

/** The request that a decision answered, and the ways to write its answer. */
export interface Chat {
  prompt: object[];
  tools: object[];
  /** The answer that was given. */
  answer(move: string): object;
  /** An answer that holds nothing but a move. */
  bare(move: string): object;
}

/** Chat templates take a call's arguments as an object. */
function messageOf({ text, calls }: Reply): object {
  const tool_calls = calls.map((call) => ({
    id: call.id,
    type: "function",
    function: { name: call.name, arguments: jsonObject(call.arguments) ?? {} },
  }));
  return { role: "assistant", content: text, ...(calls.length > 0 && { tool_calls }) };
}

/** A move as a model is asked to write it. */
function written({ move, say, to }: Choice, { reply, constrain }: ReplyMode): object {
  const json = JSON.stringify({ move, say, to: to?.toString() });
  if (reply === "tool") {
    return messageOf({ text: "", calls: [{ id: "call_0", name: MOVE_TOOL, arguments: json }] });
  }
  const lines = [say && `Say: ${say}`, to !== undefined && `To: ${to}`, `Move: ${move}`];
  return messageOf({ text: constrain ? json : lines.filter(Boolean).join("\n"), calls: [] });
}

/** A turn's calls as one exchange: the first prompt, and the reply that ended the turn. */
function exchangeOf(calls: readonly CallLine[]): Exchange {
  const { reply } = at(calls, calls.length - 1);
  return { prompt: at(calls, 0).prompt, reply: replySchema.parse({ calls: [], ...reply }) };
}

function messagesOf(system: string, earlier: readonly Exchange[], latest: string): object[] {
  const { history, prompt } = buildHistory(earlier, latest);
  const echoed = history.map(({ prompt, reply }) => ({
    prompt,
    reply: { ...reply, native: messageOf(reply) },
  }));
  const messages = layOut<object>(
    { history: echoed, prompt },
    {
      user: (content) => ({ role: "user", content }),
      results: (results) =>
        results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: text })),
      assistant: (message) => [Object(message)],
    },
  );
  return [{ role: "system", content: system }, ...messages];
}

/**
 * Gives the chat of any of a match's accepted moves, at the first attempt of its turn. Refused attempts
 * are left out, since a trainer learns from every message. A model's chat is the one that took place,
 * unless `wanted` is not its mode. Any other is that of a model with default settings.
 */
export function chatsOf(
  game: AnyGame,
  header: Header,
  decisions: readonly Decision[],
  wanted: Partial<ReplyMode>,
): (decision: Decision) => Chat {
  const { reply, constrain = false } = wanted;
  const talk = talkTerms(game);
  const defaultTool = moveToolOf(
    playTools.map(({ listing }) => listing),
    talk,
  );
  const defaultMode: ReplyMode = { reply: reply ?? "tool", constrain };
  const rules = game.rules(header.options, header.agents.length);
  const defaultSystem = systemPrompt(rules, { ...defaultMode, whispers: talk?.whispers });
  /** For each seat, the calls of each of its turns. */
  const seatTurns = new Map<number, CallLine[][]>();
  const turnIndex = new Map<CallLine, number>();
  for (const { call } of decisions) {
    if (!call) continue;
    const turns = cached(seatTurns, call.seat, () => []);
    if (turns.at(-1)?.[0]?.turn !== call.turn) turns.push([]);
    at(turns, turns.length - 1).push(call);
    turnIndex.set(call, turns.length - 1);
  }

  return ({ example, board, legal, call }) => {
    const own = call && modelSettings(at(header.agents, example.seat));
    const asPlayed =
      call && own && (reply ?? own.reply) === own.reply && (own.constrain || !constrain);
    const mode = asPlayed ? own : defaultMode;
    const turns = seatTurns.get(example.seat) ?? [];
    // A log keeps the tool on the seat's first call.
    const logged = asPlayed ? (turns[0]?.[0]?.tool as MoveTool | undefined) : undefined;
    const { tool } = schemaOf(logged ?? defaultTool, legal, mode);
    const tools = tool ? [{ type: "function", function: tool }] : [];
    const bare = (move: string) => written({ move }, mode);
    const canonical = (move: string) => written({ ...example, move }, mode);
    if (!asPlayed) {
      return { prompt: messagesOf(defaultSystem, [], board), tools, answer: canonical, bare };
    }

    const index = turnIndex.get(call) ?? 0;
    const earlier = own.memory === "match" ? turns.slice(0, index) : [];
    const attempts = at(turns, index);
    const { prompt: latest, reply: given } = exchangeOf(attempts);
    const prompt = messagesOf(example.system, earlier.map(exchangeOf), latest);
    // The words and thinking of a retry may answer the refusal, which the row does not hold.
    if (attempts.length > 1) return { prompt, tools, answer: canonical, bare };
    // A reply that had to be repaired would teach its fault.
    const repaired = readMove(given, mode).repairs.length > 0;
    const answer = (move: string) => ({
      ...(repaired ? canonical(move) : messageOf(given)),
      ...(given.thinking && { reasoning_content: given.thinking }),
    });
    return { prompt, tools, answer, bare };
  };
}
