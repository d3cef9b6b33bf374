import { type Pricing, systemPrompt, worstCost } from "@tiltyard/agents";
import { at, Referee } from "@tiltyard/engine";
import type { Agent } from "../specs/agent.ts";
import type { GameEntry } from "../specs/game-entry.ts";
import { modelSettings } from "../specs/model-agent.ts";

/** Dollars for one call. `worst` is what the budget must have free before the call is made. */
interface CallEstimate {
  low: number;
  typical: number;
  high: number;
  worst: number;
}

/** Assumed lengths of a reply: a bare call, a little thinking, and much of it. */
const OUTPUT_TOKENS = { low: 40, typical: 600, high: 4000 };

/** The tool's schema and the request around the text. */
const FRAME_BYTES = 600;
const BYTES_A_TOKEN = 3;

/** With `memory=match`, the turns that a call in mid-match is assumed to carry. */
const TURNS_REMEMBERED = 10;

/** What a call should cost, before any was made. */
export function estimateCall(
  agent: Agent,
  { game, options, seats }: Pick<GameEntry, "game" | "options" | "seats">,
  pricing: Pricing,
): CallEstimate {
  const settings = modelSettings(agent);
  const { memory, max_tokens, strategy: name = "", strategy_text } = settings;
  const strategy = strategy_text ?? game.strategies[name];
  const agents = Array.from({ length: seats }, () => agent);
  const terms = { id: "", options, talk: true, seed: "estimate", salt: "", agents };
  const referee = new Referee(game, terms, () => {});
  const text = [
    systemPrompt(game.rules(options, seats), { ...settings, strategy }),
    referee.prompt(at(referee.toMove, 0)).repeat(memory === "match" ? TURNS_REMEMBERED : 1),
  ];
  const bytes = Buffer.byteLength(text.join("")) + FRAME_BYTES;
  const cost = (output: number) =>
    pricing(
      { input: bytes / BYTES_A_TOKEN, output: Math.min(output, max_tokens) },
      agent.hosting?.tier,
    );
  return {
    low: cost(OUTPUT_TOKENS.low),
    typical: cost(OUTPUT_TOKENS.typical),
    high: cost(OUTPUT_TOKENS.high),
    worst: worstCost(pricing, bytes, max_tokens),
  };
}
