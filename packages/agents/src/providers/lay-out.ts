import type { Conversation, ToolCall } from "../model.ts";

interface MessageFormat<Message> {
  user(text: string): Message;
  results(results: { id: string; text: string }[]): Message[];
  assistant(native: unknown): Message[];
}

/** Lays a conversation out. A prompt that follows tool calls is the result of the last of them. */
export function layOut<Message>(
  { history, prompt }: Pick<Conversation, "history" | "prompt">,
  format: MessageFormat<Message>,
): Message[] {
  function tell(text: string, calls: readonly ToolCall[] = []): Message[] {
    if (calls.length === 0) return [format.user(text)];
    const last = calls.at(-1);
    return format.results(
      calls.map((call) => ({ id: call.id, text: call === last ? text : "See the last result." })),
    );
  }
  return [
    ...history.flatMap((exchange, index) => [
      ...tell(exchange.prompt, history[index - 1]?.reply.calls),
      ...format.assistant(exchange.reply.native),
    ]),
    ...tell(prompt, history.at(-1)?.reply.calls),
  ];
}
