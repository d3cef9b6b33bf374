import type { AnyGame } from "./game.ts";
import type { Header } from "./log.ts";
import { stateDigest } from "./state-digest.ts";

const DEFAULT_MAX_TURNS = 10_000;
/** A referee keeps every state, so one that grows would fill the heap before the usual limit. */
const LARGE = { turns: 1000, values: 10_000_000 };

/** A game broke its contract in play. That is the host's fault, and the match gets no result. */
export class GameFault extends Error {
  override name = "GameFault";
  constructor(
    game: AnyGame,
    readonly fault: string,
  ) {
    super(`The game ${game.name} is faulty: ${fault}.`);
  }
}

/** How many values a state holds, or NaN if one of them is NaN. */
function sizeOf(value: unknown): number {
  if (typeof value !== "object" || value === null) return Number.isNaN(value) ? Number.NaN : 1;
  let size = 1;
  for (const part of Array.isArray(value) ? value : Object.values(value)) size += sizeOf(part);
  return size;
}

/** What is wrong with a state's teams or roles, if the game has them. */
export function namesFault(game: AnyGame, name: "teams" | "roles", state: unknown, seats: number) {
  if (!game[name]) return;
  const names: unknown = game[name](state);
  const valid = Array.isArray(names) && names.length === seats;
  if (valid && [...names].every((one) => typeof one === "string")) return;
  return `${name} gave ${JSON.stringify(names)}, not one name for each seat`;
}

/** What is wrong with a match's scores, if they are not all in the range that the game declares. */
export function rangeFault(game: AnyGame, options: unknown, scores: readonly number[]) {
  const [lowest, highest] = game.range?.(options, scores.length) ?? [-Infinity, Infinity];
  if (scores.every((score) => score > lowest - 1e-9 && score < highest + 1e-9)) return;
  return `scores gave [${scores}], which are not all within range: it gives ${lowest} to ${highest}`;
}

/** Throws unless the game's function of that name gave one finite number for each seat. */
export function checkNumbers(game: AnyGame, name: string, given: number[], seats: number): void {
  if (Array.isArray(given) && given.length === seats && [...given].every(Number.isFinite)) return;
  throw new GameFault(game, `${name} gave [${given}], not one finite number for each seat`);
}

const REPEAT = "draw only from the chance argument, and keep nothing outside the state";

/**
 * Holds a game to its contract in a match that is being played, before each change is recorded. A
 * replay has no guard, so a stored log is judged by its digests alone. Every game has a limit of
 * turns. The other checks double the cost of a turn, so only a plug-in gets them.
 */
export class Guard {
  private readonly maxTurns: number;
  private readonly seats: number;
  /** Of the options and the state, as the referee last left them. */
  private expected = "";
  /** The size of all the states so far. */
  private values = 0;

  constructor(
    private readonly game: AnyGame,
    private readonly terms: Pick<Header, "options" | "agents">,
    state: unknown,
  ) {
    this.seats = terms.agents.length;
    this.maxTurns = game.maxTurns?.(terms.options, this.seats) ?? DEFAULT_MAX_TURNS;
    this.follow(state);
  }

  /** Notes the state that the match has moved to. */
  follow(state: unknown): void {
    if (this.game.plugIn) this.expected = this.digest(state);
  }

  /** Checks a state that `name` made. `again` makes it a second time. */
  checkState(name: string, before: unknown, after: unknown, again: () => unknown): void {
    if (!this.game.plugIn) return;
    const made = stateDigest(after);
    const intact = () =>
      this.ensure(
        this.digest(before) === this.expected,
        "it changed a state or its options in place; no function or bot may change what it is given",
      );
    intact();
    this.ensure(stateDigest(again()) === made, `${name} gave two different states; ${REPEAT}`);
    this.values += sizeOf(after);
    this.ensure(!Number.isNaN(this.values), `${name} gave a state that holds NaN`);
    for (const seat of this.game.toAct(after)) {
      const exists = Number.isInteger(seat) && seat >= 0 && seat < this.seats;
      this.ensure(exists, `toAct gave seat ${seat} in a match of ${this.seats} seats`);
      const legal = this.game.legalMoves(this.game.view(after, seat));
      const playable = legal.length > 0 && legal.every((move) => typeof move === "string");
      this.ensure(playable, `seat ${seat} is to act, and legalMoves must list one or more strings`);
    }
    intact();
    this.ensure(stateDigest(after) === made, "toAct, view or legalMoves changed a state in place");
  }

  checkLength(turns: number): void {
    const large = !this.game.maxTurns && turns >= LARGE.turns && this.values > LARGE.values;
    if (turns < this.maxTurns && !large) return;
    throw new GameFault(
      this.game,
      `the match is not over after ${turns} turns; make toAct become empty, or declare maxTurns`,
    );
  }

  /** `forfeited` says whether any seat has. */
  checkScores(state: unknown, forfeited: boolean): void {
    const { game, seats } = this;
    if (!game.plugIn) return;
    const scores = game.scores(state);
    checkNumbers(game, "scores", scores, seats);
    this.ensure(
      `${game.scores(state)}` === `${scores}`,
      `scores gave two different results; ${REPEAT}`,
    );
    this.ensure(
      // After a forfeit, an outcome's scores are made from the ranks.
      game.scoring !== "outcome" || forfeited || scores.every((score) => score >= 0 && score <= 1),
      `scores gave [${scores}], but an outcome runs from 0 to 1; use outcomeScores`,
    );
    // The gate's verdict rests on the range.
    const outside = rangeFault(game, this.terms.options, scores);
    if (outside) throw new GameFault(game, outside);
    for (const name of ["teams", "roles"] as const) {
      const fault = namesFault(game, name, state, seats);
      if (fault) throw new GameFault(game, fault);
    }
    const ending = forfeited ? undefined : game.ending?.(state);
    this.ensure(ending === undefined || typeof ending === "string", "ending must give a string");
  }

  private digest(state: unknown): string {
    return stateDigest([this.terms.options, state]);
  }

  private ensure(holds: boolean, fault: string): void {
    if (!holds) throw new GameFault(this.game, fault);
  }
}
