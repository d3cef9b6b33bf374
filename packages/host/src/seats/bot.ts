import { playSeat } from "@tiltyard/agents";
import { MatchSeat } from "@tiltyard/arena";
import { named, randomBot, seatBot } from "@tiltyard/engine";
import { splitSpec } from "../specs/agent.ts";
import type { Threads } from "../threads/threads.ts";
import { withSeatClient } from "./client.ts";
import type { Driver, Place } from "./driver.ts";

/** Among many live matches a bot thinks on a thread, and takes the seat without a client. */
async function playOnThread(
  { agent, match, seat: number, signal }: Place,
  pool: Threads,
): Promise<void> {
  const { referee } = match;
  const { game, header } = referee;
  const bot = splitSpec(agent.spec).target;
  const seat = new MatchSeat(match, number);
  // A random move costs less than the message that would ask a thread for it.
  const quick = game.bots[bot] === randomBot && seatBot(game, bot, header.seed, number);
  while ((await seat.wait(Infinity)) && !match.over) {
    const turn = referee.turn(number);
    const look = referee.look(number);
    const input = { bot, seed: header.seed, seat: number, turn, look };
    const attempt = quick
      ? quick(turn, look)
      : await pool.run("bot", input, { game, lane: bot, signal });
    // Another seat may have left the match meanwhile, and so changed what this one faces.
    if (!match.over && referee.look(number) === look) match.move(number, attempt);
  }
}

export const driver: Driver = {
  suits(agent, game) {
    named(`${game.name} bot`, splitSpec(agent.spec).target, game.bots);
  },
  play(place, { pool }) {
    if (pool.enabled) return playOnThread(place, pool);
    const { game, header } = place.match.referee;
    const bot = seatBot(game, splitSpec(place.agent.spec).target, header.seed, place.seat);
    return withSeatClient(place, "json", (client) =>
      playSeat(client, ({ turn, state, legal_moves }) =>
        bot(turn, { view: state, legal: legal_moves }),
      ),
    );
  },
};
