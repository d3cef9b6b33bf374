import type { z } from "zod";
import type { Chance, Random } from "./chance.ts";

export interface SeatMove {
  seat: number;
  move: string;
}

/** A move in its one canonical spelling, or why the text is not a move that can be played now. */
export type Parsed = { move: string } | { refusal: string };

export interface BotTurn<View> {
  view: View;
  legal: readonly string[];
  /** The bot's only source of chance. It starts afresh each turn, so a resumed bot repeats. */
  random: Random;
}

export type Bot<View> = (
  turn: BotTurn<View>,
) => string | { move: string; say: string; to?: number };

/** Who hears a remark besides its speaker. */
type Audience = "all" | "team" | "nobody";

/** How seats may talk. The rules never read a remark: what they need belongs in the move. */
export interface Talk<State> {
  /** The characters of a remark that are kept, up to 2,000. By default 200. */
  limit?: number;
  /** Whether a seat may name, in `to`, the one seat that hears its remark. */
  whispers?: boolean;
  /** Who hears what a seat says with its move in this state. By default, all. */
  audience?(state: State, seat: number): Audience;
}

/** One line on what happened. `seat` is who did it, and puts that seat's remark below the line. */
export interface Narration {
  seat?: number;
  text: string;
  /** It names what follows, such as a round, and is left out of the page's captions. */
  heading?: boolean;
}

/** One change of state: the moves of a turn or, with no moves, the removal of seats. */
export interface Step<State> {
  before: State;
  moves: readonly SeatMove[];
  after: State;
}

export interface Play<State> {
  start: State;
  steps: readonly Step<State>[];
  /** For each seat, the name of the built-in bot that filled it, or null. */
  bots: readonly (string | null)[];
}

export interface Grade {
  /** What the move gave away against the best one, in the game's score. Never negative. */
  loss: number;
  /** The move itself if it lost nothing. */
  best: string;
  blunder: boolean;
  /** The loss is an estimate, and is not proven. */
  estimate?: true;
}

/** A move that an agent chose, in its match. */
export interface MadeMove<State> extends SeatMove {
  before: State;
  /** Once every seat's move of that turn is played. */
  after: State;
  /** The whole match, and the place in it of this move's step. */
  steps: readonly Step<State>[];
  index: number;
}

/** Something that an agent does more or less often. A report gives its mean over the occasions. */
export interface Habit<State> {
  /** What is counted, out of what: "of its bids, those that were false". */
  meaning: string;
  /** The least and the most that `count` gives. Without it, the habit is a share from 0 to 1. */
  range?: readonly [lowest: number, highest: number];
  /** Undefined if the move was no occasion for the habit. True counts as 1. */
  count(made: MadeMove<State>): boolean | number | undefined;
}

export type Habits<State> = Record<string, Habit<State>>;

/** A game's optional oracle. It sees whole states, so nothing from it may reach a live route. */
export interface Judge<State> {
  /** What `grade` measures, as users should read it: "exact", "an estimate by search". */
  basis?: string;
  /** Null when the move cannot be graded within the judge's limit of work. */
  grade?(state: State, seat: number, move: string): Grade | null;
  /** Each seat's expected final score, quickly. Drawn as the graph of who is ahead. */
  lead?(state: State): number[];
  /** Each seat's luck, to be subtracted from its score. Its mean is zero however seats play. */
  luck?(play: Play<State>): number[];
  /** Figures about a finished match, which reports show as means. */
  figures?(state: State): Record<string, number>;
  /** By name. They are counted from the logs when a report is made, and never in play. */
  habits?: Habits<State>;
}

/**
 * - `outcome`: a score is the share of the opponents beaten, from 0 to 1. Teammates are not opponents.
 * - `payoff`: chips won or lost. Agents are rated by finishing order, beside their mean pay-off.
 * - `value`: each seat earns for itself, and agents rank by their mean.
 */
export type Scoring = "outcome" | "payoff" | "value";

export type Colour = "red" | "green" | "yellow" | "blue" | "magenta" | "cyan" | "gray";

/**
 * Rules, as pure functions. States and views are plain JSON and are never changed in place.
 * All that a seat is told derives from `view`, so a secret kept out of the view cannot leak.
 */
export interface Game<State = unknown, View = unknown, Options = unknown> {
  name: string;
  /** Raise it with any change to how a log replays. */
  version: number;
  summary: string;
  seats: { min: number; max: number };
  /** A strict object schema in which every option has a default and a description. */
  options: z.ZodType<Options>;
  /**
   * For each option that was added later, the value that plays as the game did without it. A stored
   * log, run or ladder that lacks the option reads as having this value, whatever the default is.
   */
  formerOptions?: Partial<Options>;
  scoring: Scoring;
  /** Whether any draw is made. A game without chance gets a seeded opening in each round. */
  chance: boolean;
  /** Whether a seat ever knows something about the state that another does not. */
  hidden: boolean;
  /**
   * If `hidden`: whether everyone sees the moves of this state once they are played. By default a
   * move is listed only for the seat that made it.
   */
  publicMoves?(state: State): boolean;
  /** Unless scoring is `outcome`: the drop in mean score that the gate treats as worse. */
  margin?(options: Options): number;
  /** Copies of one agent hinder each other, so a gate with no opponent seats `bot:search` as one. */
  copiesCollide?: boolean;
  /** Unless scoring is `outcome`: no score is lower or higher. A narrow range shortens a gate. */
  range?(options: Options, seats: number): [lowest: number, highest: number];
  /** The turns after which a match is stopped as the game's fault. By default 10,000. */
  maxTurns?(options: Options, seats: number): number;
  /** Set by the host on every game that is not built in. Such a game is checked as it is played. */
  plugIn?: true;
  /** Set by the host: the same rules from a second load of their module, which must play alike. */
  reloaded?: Pick<Game, "setup" | "apply">;
  /** How many of the latest remarks a seat is shown. By default, those since its last turn. */
  remarks?: number;
  talk?: Talk<State>;
  /** Terminal colours for the symbols and words of `text`. The key `seat 0` colours its agent. */
  colours?: Record<string, Colour>;

  setup(options: Options, seats: number, chance: Chance): State;
  /** In rising order. Several seats means blind, simultaneous moves; none means the end. */
  toAct(state: State): readonly number[];
  /** What a seat may know. A null seat is a spectator, who may know only what all seats do. */
  view(state: State, seat: number | null): View;
  /** Called only with the view of a seat that is to act. Never empty. */
  legalMoves(view: View): readonly string[];
  /** Reads trimmed text that is not spelled as in `legalMoves`. Forgives spelling only. */
  parse(view: View, text: string): Parsed;
  /** Takes one parsed move from each seat that is to act, in the order of `toAct`. */
  apply(state: State, moves: readonly SeatMove[], chance: Chance): State;
  /**
   * Takes seats out together, at any moment, with the worst pay-off still possible. The others play
   * on if they can, and a blind move that one of them has already committed must stay playable.
   */
  remove(state: State, seats: readonly number[], chance: Chance): State;
  /** Called once nobody is to act. Higher is better. */
  scores(state: State): number[];
  /** The name of each seat's team. Teammates score alike. It may be secret until the result. */
  teams?(state: State): string[];
  /** The name of each seat's role, which may also be secret until the result. */
  roles?(state: State): string[];
  /** How the match ended, in a few words: "checkmate", "turn cap". */
  ending?(state: State): string;
  /** A state that gives this seat's view, with all that the seat does not know drawn afresh. */
  imagine(view: View, random: Random): State;
  /** Balanced first moves for a round of a game without chance. */
  opening?(options: Options, seats: number, random: Random): string[];

  /** Enough to play from with no memory. The list of legal moves is added by the caller. */
  text(view: View): string;
  /**
   * What one step showed a reader, from its views on either side. With this, a reader is shown the
   * whole match above `text`, with every remark that it heard beside its move.
   */
  narrate?(before: View, after: View): Narration[];
  /**
   * Instead of `narrate`, where `text` tells only the latest turn or hand: a line for each that a
   * step finished. A seat is shown those since its last move, less the last if `text` holds it.
   */
  recap?(before: View, after: View): string[];
  /** The legal moves in short, for a game that has many. A refusal still spells out each. */
  listMoves?(legal: readonly string[]): string;
  /** What the game's text calls a seat, if not by its number. It names speakers and winners. */
  seatName?(seat: number): string;
  /** The part of the match that a spectator's view is in, as in "Hand 3, flop". It heads its moves. */
  heading?(view: View): string;
  /**
   * The next move's number, from a spectator's view, if steps are not counted from 1. A move whose
   * number ends in "..." is listed beside the one before it.
   */
  moveNumber?(view: View): string;
  /** What the game's own terms mean, for the page to explain them. */
  glossary?: Record<string, string>;
  /** The board as an SVG document. The page shows it as an image, so no script in it runs. */
  draw?(view: View): string;
  rules(options: Options, seats: number): string;
  strategies: Record<string, string>;
  /** Holds at least `random`, `greedy` and `search`, in rising strength, and `level1` upward. */
  bots: Record<string, Bot<View>>;
  /** The ratings of a built-in game's bots. A plug-in's are measured on first use. */
  scale?: Scale;
  judge?: Judge<State>;
}

/** A game whose state and view types are opaque: values only ever travel back into the same game. */
export type AnyGame = Omit<Game, "bots"> & { bots: Record<string, Bot<never>> };

export interface BotRating {
  /** In Elo above `bot:random`. */
  rating: number;
  /** The standard error of the rating. The errors of the steps below it add up in it. */
  error: number;
  /** A level's only: the standard error of its gap to the level below, or to `bot:random`. */
  stepError?: number;
}

/** The ratings of a game's bots at two seats. docs/methods/levels.md has the method. */
export interface Scale {
  /** Ratings compare only within one version. */
  version: string;
  /** A fingerprint of how the bots played when they were measured. */
  play: string;
  /** The options that it was measured with, defaults included. */
  options: Record<string, unknown>;
  /** Only where each seat earns for itself: the bots, one a seed in turn, that all were seated with. */
  partners?: string[];
  /** By the bot's name, without `bot:`. */
  bots: Record<string, BotRating>;
}
