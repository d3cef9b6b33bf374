import {
  type AnyGame,
  type AnyGameDefinition,
  checkSeats,
  type GameOptions,
  InputError,
  oneLine,
  tryGame,
} from "@tiltyard/engine";
import { completeGame } from "./games.ts";
import { matchOptions } from "./match-options.ts";

/** A game as a run or an arena plays it. */
export interface GameEntry {
  game: AnyGame;
  /** Checked, with the defaults filled in. */
  options: GameOptions;
  talk: boolean;
  seats: number;
  /** Its name in a run, which can then hold the game under several sets of options. */
  label?: string;
}

function checkedLabel(given: string): string {
  const label = String(given).normalize().trim();
  if (/^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._+-]{0,39}$/u.test(label)) return label;
  throw new InputError(
    `A game's label is 1 to 40 letters, digits, spaces or ._+- and starts with a letter or digit, unlike "${oneLine(label, 60)}".`,
  );
}

/** Checks the options and the seats, and tries a plug-in with them. */
export function gameEntry(
  given: AnyGameDefinition,
  options?: GameOptions,
  count?: number,
  label?: string,
): GameEntry {
  const game = completeGame(given);
  const seats = count ?? game.seats.min;
  checkSeats(game, seats);
  const entry = { game, ...matchOptions(game, options), seats };
  tryGame(game, entry.options, seats);
  return label === undefined ? entry : { ...entry, label: checkedLabel(label) };
}
