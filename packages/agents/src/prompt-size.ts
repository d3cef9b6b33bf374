import type { Conversation, Reply } from "./model.ts";

interface PromptSize {
  /** Of all that is sent, so no fewer than its tokens. */
  bytes: number;
  /** Of the text that is sure to reach the model. A template may drop earlier thinking. */
  characters: number;
  /** Of the same text, so no more than its tokens. */
  words: number;
}

const WORD = /\S+/g;

function measure(text: string, rest: object): PromptSize {
  let words = 0;
  while (WORD.test(text)) words++;
  const bytes = Buffer.byteLength(text) + Buffer.byteLength(JSON.stringify(rest));
  return { bytes, characters: text.length, words };
}

/** A long conversation is sent many times, but each of its exchanges is measured once. */
const measured = new WeakMap<Reply | Conversation, PromptSize>();

export function promptSize(conversation: Conversation): PromptSize {
  const known = measured.get(conversation);
  if (known) return known;
  const { system, tool, format, history, prompt } = conversation;
  const total = measure(`${system}\n${prompt}`, tool ?? format ?? {});
  for (const exchange of history) {
    let size = measured.get(exchange.reply);
    if (!size) {
      size = measure(exchange.prompt, exchange.reply);
      measured.set(exchange.reply, size);
    }
    total.bytes += size.bytes;
    total.characters += size.characters;
    total.words += size.words;
  }
  measured.set(conversation, total);
  return total;
}
