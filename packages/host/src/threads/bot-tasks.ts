import { type AnyGame, type SeatView, seatBot } from "@tiltyard/engine";
import { ThreadPool } from "./thread-pool.ts";

interface BotInput {
  bot: string;
  seed: string;
  seat: number;
  turn: number;
  seatView: SeatView;
}

export const BOT_TASKS = {
  move: ({ bot, seed, seat, turn, seatView }: BotInput, game: AnyGame) =>
    seatBot(game, bot, seed, seat)(turn, seatView),
};

export type BotThreads = ThreadPool<typeof BOT_TASKS>;

/** Where the bots of live matches choose their moves. */
export function botThreads(enabled: boolean): BotThreads {
  const script = new URL("./bot.worker.js", import.meta.url);
  return new ThreadPool({ script, inline: BOT_TASKS, size: enabled ? undefined : 0 });
}
