import { type AnyGame, type Line, type Look, logOf, replayLog, seatBot } from "@tiltyard/engine";
import { summarize } from "@tiltyard/store";
import { type LadderQuery, readLadders } from "../../../serve/src/arena/ladder.ts";

interface BotInput {
  bot: string;
  seed: string;
  seat: number;
  turn: number;
  look: Look;
}

/** Work that could hold up other matches. Inputs and outputs are plain data. */
export const TASKS = {
  bot: ({ bot, seed, seat, turn, look }: BotInput, game: AnyGame) =>
    seatBot(game, bot, seed, seat)(turn, look),
  summary: (lines: Line[], game: AnyGame) =>
    summarize(replayLog(game, logOf(lines)).referee, lines),
  ladders: (query: LadderQuery) => readLadders(query),
};

export type TaskName = keyof typeof TASKS;

export interface TaskMessage {
  name: TaskName;
  input: unknown;
  /** What `loadGame` needs, for a task that has a game. */
  source?: string;
}

export type TaskReply = { value: unknown } | { error: string };

export function perform(name: TaskName, input: unknown, game?: AnyGame): unknown {
  return (TASKS[name] as (input: unknown, game?: AnyGame) => unknown)(input, game);
}
