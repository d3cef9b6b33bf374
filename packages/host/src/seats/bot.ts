import { playSeat } from "@tiltyard/agents";
import { MatchSeat } from "@tiltyard/arena";
import { named, randomBot, seatBot } from "@tiltyard/engine";
import { splitSpec } from "../specs/agent.ts";
import type { BotThreads } from "../threads/bot-tasks.ts";
import { withSeatClient } from "./client.ts";
import type { Assignment, Driver } from "./driver.ts";

/** Among many live matches a bot thinks on a thread, and takes the seat without a client. */
async function playOnThread(
  { agent, match, seat: number, signal }: Assignment,
  pool: BotThreads,
): Promise<void> {
  const { referee } = match;
  const { game, header } = referee;
  const bot = splitSpec(agent.spec).target;
  const seat = new MatchSeat(match, number);
  // A random move costs less than the message that would ask a thread for it.
  const quick = game.bots[bot] === randomBot && seatBot(game, bot, header.seed, number);
  while ((await seat.wait(Infinity)) && !match.over) {
    const turn = referee.turn(number);
    const seatView = referee.seatView(number);
    const input = { bot, seed: header.seed, seat: number, turn, seatView };
    const attempt = quick
      ? quick(turn, seatView)
      : await pool.run("move", input, { game, group: bot, signal });
    // Another seat may have left the match meanwhile, and so changed what this one faces.
    if (!match.over && referee.seatView(number) === seatView) match.move(number, attempt);
  }
}

export const driver: Driver = {
  supports(agent, game) {
    named(`${game.name} bot`, splitSpec(agent.spec).target, game.bots);
  },
  play(assignment, { pool }) {
    if (pool.size > 0) return playOnThread(assignment, pool);
    const { game, header } = assignment.match.referee;
    const bot = seatBot(
      game,
      splitSpec(assignment.agent.spec).target,
      header.seed,
      assignment.seat,
    );
    return withSeatClient(assignment, "json", (client) =>
      playSeat(client, ({ turn, state, legal_moves }) =>
        bot(turn, { view: state, legal: legal_moves }),
      ),
    );
  },
};
