import { botName, digest } from "@tiltyard/engine";
import { agentKey } from "@tiltyard/store";
import type { Lineup, ScheduledMatch } from "@tiltyard/tournament";
import { Queue } from "bullmq";
import { withTimeout } from "./connection.ts";
import { CHANNELS, KEYS, type Needs, PREFIX } from "./protocol.ts";
import type { Coordinator } from "./remote-match.ts";

/** Seconds for which workers keep waiting for a silent coordinator. */
const COORDINATOR_LEASE = 60;

/** The queue for one game and one set of agents. */
interface JobQueue {
  queue: Queue;
  needs: Needs;
  /** The ids of its matches that are on offer or in play. */
  matches: Set<string>;
}

/** A run's BullMQ queues, which hand its matches to workers. A job holds nothing but a match's id. */
export class JobQueues {
  private readonly byName = new Map<string, JobQueue>();

  constructor(
    private readonly lineup: Lineup,
    private readonly coordinator: Coordinator,
  ) {}

  /** The queues that have a match. */
  inUse(): JobQueue[] {
    return [...this.byName.values()].filter(({ matches }) => matches.size > 0);
  }

  of(match: ScheduledMatch): JobQueue {
    const { redis, run } = this.coordinator.store;
    const { name: game, version } = this.lineup.entry(match.game).game;
    const listed = this.lineup.seated(match).filter((agent) => botName(agent) === null);
    const agents = Object.fromEntries(listed.map((agent) => [agentKey(agent), agent.name]));
    const name = digest([run, game, version, Object.keys(agents).sort()]);
    const known = this.byName.get(name);
    if (known) return known;

    const queue = new Queue(name, { connection: redis, prefix: PREFIX });
    // The connection reports its own errors.
    queue.on("error", () => {});
    const made = { queue, needs: { game, version, agents }, matches: new Set<string>() };
    this.byName.set(name, made);
    this.announce([made]).catch(() => {});
    return made;
  }

  /** A job's id is its match's, so offering a match that already has a job does nothing. */
  async offer({ queue }: JobQueue, matches: readonly string[]): Promise<void> {
    const opts = { removeOnComplete: true, removeOnFail: true };
    await queue.addBulk(
      matches.map((jobId) => ({ name: "match", data: {}, opts: { ...opts, jobId } })),
    );
    await this.coordinator.store.redis.publish(CHANNELS.work, queue.name);
  }

  /** Tells workers that the run has this coordinator, and what its queues need. */
  async announce(queues = [...this.byName.values()]): Promise<void> {
    const { store, epoch } = this.coordinator;
    const fields = queues.map(({ queue, needs }) => [queue.name, JSON.stringify(needs)]);
    await store.redis
      .multi()
      .hset(KEYS.run(store.run), { epoch, ...Object.fromEntries(fields) })
      .expire(KEYS.run(store.run), COORDINATOR_LEASE)
      .set(KEYS.clock(store.run), this.lineup.clock, "EX", COORDINATOR_LEASE)
      .sadd(KEYS.runs, store.run)
      .exec();
  }

  /** Takes the run and its jobs off the server. */
  async close(): Promise<void> {
    const { redis, run } = this.coordinator.store;
    const queues = [...this.byName.values()].map(({ queue }) => queue);
    await withTimeout(
      Promise.all([
        redis.del(KEYS.run(run), KEYS.clock(run)),
        redis.srem(KEYS.runs, run),
        ...queues.map((queue) => queue.obliterate({ force: true })),
      ]),
    );
    await withTimeout(Promise.all(queues.map((queue) => queue.close())));
  }
}
