import type { Completion, Conversation, Endpoint, Exchange } from "./model.ts";
import { promptSize } from "./prompt-size.ts";

/** A count below this is too small to be a full context. */
const SMALLEST_CONTEXT = 1500;

/** For an Ollama that does not report the size of its context. */
const COMMON_CONTEXTS = [2048, 4096, 8192, 16_384, 32_768];

/** Ollama cuts a prompt to half its context and a few tokens that it keeps from the start. */
function isHalf(counted: number, context: number): boolean {
  return counted >= context / 2 && counted <= context / 2 + 4;
}

/** The models that have answered this process, and so may have a prompt's start in their cache. */
const warm = new Set<string>();

/** Finds, from one seat's counts of tokens, that a server has silently dropped part of a prompt. */
export class TruncationCheck {
  private lastCount?: number;
  /** The most tokens for each character that a whole count has shown. */
  private density?: number;

  constructor(private readonly endpoint: Endpoint) {}

  wasTruncated(conversation: Conversation, { tokens, ollama }: Completion): boolean {
    const counted = tokens.input;
    const truncated = ollama
      ? this.byOllama(conversation, counted, ollama.context)
      : this.isShort(conversation, counted) || this.hasStalled(conversation, counted);
    if (truncated) return true;
    const { characters, words } = promptSize(conversation);
    if (counted >= words) this.density = Math.max(this.density ?? 0, counted / characters);
    this.lastCount = counted;
    if (ollama) warm.add(this.model);
    return false;
  }

  private get model(): string {
    return `${this.endpoint.model}@${this.endpoint.url}`;
  }

  /** Some versions count only the tokens that were not cached, so a low count proves nothing. */
  private byOllama(conversation: Conversation, counted: number, context?: number): boolean {
    const { bytes, characters, words } = promptSize(conversation);
    const mayExceed = (size: number) =>
      bytes > size && characters * (this.density ?? Infinity) > 0.75 * size;
    const halved = (size: number) => isHalf(counted, size) && mayExceed(size);
    const low = this.isShort(conversation, counted) || this.hasStalled(conversation, counted);
    if (context) {
      if (counted >= context || words > context || halved(context)) return true;
      // A conversation that has lost its oldest messages still fills much of the context.
      return low && counted > context / 2 && mayExceed(context);
    }
    if (counted === 2048 || counted === 4096 || COMMON_CONTEXTS.some(halved)) return true;
    return low && (counted >= SMALLEST_CONTEXT || !warm.has(this.model));
  }

  private isShort(conversation: Conversation, counted: number): boolean {
    const { words } = promptSize(conversation);
    if (counted >= SMALLEST_CONTEXT) return counted < words;
    const { kind } = this.endpoint;
    return counted > 0 && counted < words / 2 && (kind === "ollama" || kind === "compatible");
  }

  /** A conversation only grows, unless the server's template drops earlier thinking. */
  private hasStalled(conversation: Conversation, counted: number): boolean {
    const { history } = conversation;
    if (counted < SMALLEST_CONTEXT || counted > promptSize(conversation).characters) return false;
    const thought = ({ reply }: Exchange) =>
      reply.thinking !== undefined || reply.text.includes("</think");
    return history.length > 0 && counted <= (this.lastCount ?? 0) && !history.some(thought);
  }
}
