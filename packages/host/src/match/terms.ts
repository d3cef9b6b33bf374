import {
  type AnyGame,
  checkSeats,
  type GameOptions,
  type OpeningMove,
  type Terms,
} from "@tiltyard/engine";
import { randomMatchId, randomSecret } from "@tiltyard/store";
import { DEFAULT_CLOCK } from "../seats/clock.ts";
import type { Agent } from "../specs/agent.ts";
import { matchOptions } from "../specs/match-options.ts";

interface GivenTerms {
  seed?: string;
  options?: GameOptions;
  opening?: readonly OpeningMove[];
  clock?: number;
}

/** The terms of a new match, with a fresh id and salt and, unless one is given, a fresh seed. */
export function newTerms(game: AnyGame, agents: readonly Agent[], given: GivenTerms): Terms {
  checkSeats(game, agents.length);
  return {
    id: randomMatchId(),
    ...matchOptions(game, given.options),
    seed: given.seed ?? randomSecret(),
    salt: randomSecret(),
    agents: [...agents],
    ...(given.opening?.length && { opening: [...given.opening] }),
    clock: given.clock ?? DEFAULT_CLOCK,
    started: new Date().toISOString(),
  };
}
