import { type Tariff, worstCost } from "@tiltyard/agents";
import { seededChance } from "@tiltyard/engine";
import type { GameEntry } from "../config/config.ts";
import type { Agent } from "../specs/agent.ts";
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

/** The task, the tool and the list of moves. */
const FRAME_BYTES = 700;
const BYTES_A_TOKEN = 3;

/** With `memory=match`, the turns that a call in mid-match is assumed to carry. */
const TURNS_REMEMBERED = 10;

/** What a call should cost, before any was made. */
export function estimateCall(
  agent: Agent,
  { game, options, seats }: Pick<GameEntry, "game" | "options" | "seats">,
  tariff: Tariff,
): CallEstimate {
  const { memory, max_tokens, system, strategy = "", strategy_text } = modelSettings(agent);
  const board = game.text(game.view(game.setup(options, seats, seededChance("estimate")), 0));
  const text = [
    game.rules(options, seats),
    strategy_text ?? game.strategies[strategy],
    system,
    board.repeat(memory === "match" ? TURNS_REMEMBERED : 1),
  ];
  const bytes = Buffer.byteLength(text.join("")) + FRAME_BYTES;
  const cost = (output: number) =>
    tariff(
      { input: bytes / BYTES_A_TOKEN, output: Math.min(output, max_tokens) },
      agent.hosting?.tier,
    );
  return {
    low: cost(OUTPUT_TOKENS.low),
    typical: cost(OUTPUT_TOKENS.typical),
    high: cost(OUTPUT_TOKENS.high),
    worst: worstCost(tariff, bytes, max_tokens),
  };
}
