import { setTimeout as sleep } from "node:timers/promises";
import type { Caller, Observation } from "./caller.ts";

export interface Tally {
  calls: number;
  moves: number;
}

function randomMove({ match, turn, legal_moves }: Observation) {
  return { match, turn, move: legal_moves[Math.floor(Math.random() * legal_moves.length)] };
}

/** Each caller queues, plays a random match to its end, and queues again. */
export async function playMatches(callers: Caller[], count: number): Promise<Tally> {
  const tally = { calls: 0, moves: 0 };
  let joins = 0;
  async function play(caller: Caller): Promise<void> {
    // An odd number of joins would leave one caller in the queue.
    while (tally.moves < count || joins % 2 === 1) {
      joins++;
      let observation = await caller.call("join_match", { game: "connect4" });
      for (tally.calls++; observation.status !== "finished"; tally.calls++) {
        const moving = observation.status === "your_turn";
        if (moving) tally.moves++;
        observation = moving
          ? await caller.call("make_move", randomMove(observation))
          : await caller.call("wait_for_turn", { match: observation.match });
      }
    }
  }
  await Promise.all(callers.map(play));
  return tally;
}

/** The same call over and over, for a server that plays nothing. */
export async function repeatMove(callers: Caller[], count: number): Promise<Tally> {
  let calls = 0;
  async function repeat(caller: Caller): Promise<void> {
    while (calls < count) {
      calls++;
      await caller.call("make_move", { turn: 1, move: "4" });
    }
  }
  await Promise.all(callers.map(repeat));
  return { calls, moves: 0 };
}

/** Short matches against a bot: a join, a move and a resignation. */
export async function finishMatches(callers: Caller[], count: number): Promise<void> {
  let started = 0;
  async function play(caller: Caller): Promise<void> {
    while (started++ < count) {
      const observation = await caller.call("join_match", {
        game: "connect4",
        opponent: "bot:random",
      });
      await caller.call("make_move", randomMove(observation));
      await caller.call("resign", { match: observation.match });
    }
  }
  await Promise.all(callers.map(play));
}

/** So few that most matches stay live. */
const PACED_MOVES = 6;

/**
 * Pairs all the callers off, and has their matches make `pace` moves a second between them. Each
 * seat that is not to act has a wait open. Gives the milliseconds from each move to the wake-up.
 */
export async function wakeUps(callers: Caller[], pace: number): Promise<number[]> {
  const tables = new Map<string, Caller[]>();
  for (const caller of callers) {
    const { match } = await caller.call("join_match", { game: "connect4" });
    tables.set(match, [...(tables.get(match) ?? []), caller]);
  }
  const pairs = [];
  for (const [match, seats] of tables) {
    const { status } = await (seats[0] as Caller).call("get_board", { match });
    const [mover, waiter] = (status === "your_turn" ? seats : seats.reverse()) as [Caller, Caller];
    const observation = await mover.call("get_board", { match });
    pairs.push({ observation, mover, waiter, waiting: waiter.call("wait_for_turn", { match }) });
  }
  const delays: number[] = [];
  const start = performance.now() + 500;
  await Promise.all(
    pairs.map(async ({ observation, mover, waiter, waiting }, index) => {
      for (let ply = 0; ply < PACED_MOVES && observation.status !== "finished"; ply++) {
        await sleep(start + ((ply * tables.size + index) * 1000) / pace - performance.now());
        const sent = performance.now();
        const moved = mover.call("make_move", randomMove(observation));
        observation = await waiting;
        if (observation.status === "waiting") throw new Error("A wait ended with no move");
        delays.push(performance.now() - sent);
        [mover, waiter, waiting] = [waiter, mover, moved];
      }
    }),
  );
  return delays.sort((one, other) => one - other);
}
