// What a learner may send, and how it becomes an attempt for the referee.
import { MOVE_TOOL, type Reply } from "@tiltyard/agents";
import { oneLine } from "@tiltyard/engine";

/** The arguments of `make_move`. */
interface MoveAction {
  move: string | number;
  say?: string | null;
  to?: number | string | null;
  note?: string | null;
}

/** A model's reply as it came. */
interface ReplyAction {
  reply: string | null;
  /** As in Chat Completions. `arguments` may be JSON text or an object. */
  tool_calls?: readonly { function: { name: string; arguments?: unknown } }[] | null;
  /** Whether the reply was cut off at the token limit. */
  truncated?: boolean | null;
}

export type EnvAction = string | MoveAction | ReplyAction;

export function isReply(action: EnvAction): action is ReplyAction {
  return typeof action === "object" && ("reply" in action || "tool_calls" in action);
}

function callOf(name: string, input: unknown = ""): Reply["calls"][number] {
  return { id: "", name, arguments: typeof input === "string" ? input : JSON.stringify(input) };
}

/** An action as the agent loop keeps a reply. A bare move is well formed in either reply mode. */
export function replyOf(action: EnvAction): Reply {
  if (!isReply(action)) {
    const move = String((typeof action === "object" ? action.move : action) ?? "");
    return {
      text: `Move: ${oneLine(move, 40)}`,
      calls: [callOf(MOVE_TOOL, { move })],
      native: action,
    };
  }
  const calls = (action.tool_calls ?? []).map((call) =>
    callOf(call.function.name, call.function.arguments),
  );
  const stop = action.truncated ? "truncated" : undefined;
  return { text: action.reply ?? "", calls, stop, native: action };
}
