import type { Redis } from "ioredis";
import { CHANNELS, KEYS } from "./protocol.ts";

/** Seconds for which a match's keys are kept if its coordinator never returns. */
const TTL = 14 * 24 * 3600;

/** A holder reads `WORKER:ATTEMPT:NONCE`. The nonce holds even if the server forgets the count. */
function workerOf(holder: string): string {
  return holder.split(":", 1)[0] ?? "";
}

/** Each is given three KEYS: the match, its log and its run. `MatchStore` lists their ARGV. */
const SCRIPTS = {
  // A log that the server has taken further is kept. Any other is replaced, and its attempt voided.
  postMatch: `
    local text = ARGV[1]
    if redis.call("GETRANGE", KEYS[2], 0, #text - 1) ~= text then
      redis.call("SET", KEYS[2], text)
      redis.call("HDEL", KEYS[1], "holder")
    end
    if redis.call("HDEL", KEYS[1], "ended") == 1 then redis.call("HDEL", KEYS[1], "holder") end
    redis.call("HSETNX", KEYS[1], "attempt", 0)
    redis.call("HSET", KEYS[1], "epoch", ARGV[2])
    redis.call("EXPIRE", KEYS[1], ${TTL})
    redis.call("EXPIRE", KEYS[2], ${TTL})`,
  readMatch: `
    local fields = redis.call("HGETALL", KEYS[1])
    local same = (redis.call("HGET", KEYS[1], "holder") or "") == ARGV[1]
    local from = same and tonumber(ARGV[2]) or 0
    return {fields, from, redis.call("STRLEN", KEYS[2]), redis.call("GETRANGE", KEYS[2], from, -1)}`,
  grantMoney: `
    if redis.call("HGET", KEYS[1], "holder") ~= ARGV[1] then return end
    if redis.call("HDEL", KEYS[1], "ask:" .. ARGV[2]) == 0 then return end
    redis.call("HSET", KEYS[1], "grant:" .. ARGV[2], ARGV[3])
    redis.call("PUBLISH", ARGV[4], ARGV[5])`,
  withdrawMatch: `
    local text = redis.call("GET", KEYS[2])
    redis.call("DEL", KEYS[1], KEYS[2])
    return text`,
  claimMatch: `
    local attempt = tonumber(redis.call("HGET", KEYS[1], "attempt"))
    if not attempt or redis.call("HEXISTS", KEYS[1], "ended") == 1 then return end
    local holder = ARGV[1] .. ":" .. (attempt + 1) .. ":" .. ARGV[2]
    local epoch = redis.call("HGET", KEYS[1], "epoch")
    redis.call("DEL", KEYS[1])
    redis.call("HSET", KEYS[1], "attempt", attempt + 1, "holder", holder, "epoch", epoch)
    redis.call("EXPIRE", KEYS[1], ${TTL})
    return {holder, redis.call("GET", KEYS[2])}`,
  // The offset makes it harmless to send lines again after a lost reply.
  reportMatch: `
    local holder, offset, text, epoch = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4]
    if redis.call("HGET", KEYS[1], "holder") ~= holder then return 0 end
    local length = redis.call("STRLEN", KEYS[2])
    if length == offset then
      if epoch ~= "" and redis.call("HGET", KEYS[3], "epoch") ~= epoch then return 0 end
      redis.call("APPEND", KEYS[2], text)
    elseif length < offset + #text then
      return 0
    end
    if ARGV[5] ~= "" then redis.call("HSET", KEYS[1], ARGV[5], ARGV[6]) end
    redis.call("PUBLISH", KEYS[3], ARGV[7])
    return 1`,
};

type ScriptName = keyof typeof SCRIPTS;

/** A match as the server has it. `text` is its log from the byte `from` on. */
export interface MatchState {
  fields: Map<string, string>;
  from: number;
  length: number;
  text: string;
}

/** What a worker sends: lines for the log, and perhaps a field for the coordinator to read. */
export interface Report {
  holder: string;
  offset: number;
  text: string;
  /** Of the coordinator whose grant the lines spend. They are refused once it is replaced. */
  epoch?: string;
  field?: [name: string, value: string];
}

/** The atomic steps on the server, for the matches of one run. */
export class MatchStore {
  constructor(
    readonly redis: Redis,
    readonly run: string,
  ) {
    for (const [name, lua] of Object.entries(SCRIPTS)) {
      if (!(name in redis)) redis.defineCommand(name, { lua, numberOfKeys: 3 });
    }
  }

  /** Offers a match, from a log that holds at least its header. */
  post(match: string, text: string, epoch: string): Promise<void> {
    return this.call("postMatch", match, text, epoch);
  }

  /** The log comes whole if its holder is not the one that the caller knows. */
  async read(match: string, holder: string, known: number): Promise<MatchState> {
    const [flat, from, length, text] = await this.call<[string[], number, number, string]>(
      "readMatch",
      match,
      holder,
      known,
    );
    const fields = new Map<string, string>();
    for (let at = 0; at < flat.length; at += 2) fields.set(flat[at] ?? "", flat[at + 1] ?? "");
    return { fields, from, length, text };
  }

  /** Answers a request for money with the coordinator's epoch, or with nothing to refuse it. */
  grant(match: string, holder: string, ticket: string, answer: string): Promise<void> {
    const channel = CHANNELS.worker(workerOf(holder));
    return this.call("grantMoney", match, holder, ticket, answer, channel, match);
  }

  /** Takes a match off the server, and gives its log as it last stood. */
  withdraw(match: string): Promise<string | null> {
    return this.call("withdrawMatch", match);
  }

  /** Begins a new attempt, which voids every earlier one. Null if the match needs no playing. */
  claim(
    match: string,
    worker: string,
    nonce: string,
  ): Promise<[holder: string, log: string] | null> {
    return this.call("claimMatch", match, worker, nonce);
  }

  /** The run's clock, which is newer than a log's if the run was resumed with another. */
  async clock(): Promise<number | undefined> {
    const seconds = Number(await this.redis.get(KEYS.clock(this.run)));
    return seconds > 0 && Number.isFinite(seconds) ? seconds : undefined;
  }

  /** False if the attempt is stale. */
  async report(
    match: string,
    { holder, offset, text, epoch = "", field }: Report,
  ): Promise<boolean> {
    const [name, value] = field ?? ["", ""];
    return (
      (await this.call("reportMatch", match, holder, offset, text, epoch, name, value, match)) === 1
    );
  }

  private call<Reply>(
    name: ScriptName,
    match: string,
    ...values: (string | number)[]
  ): Promise<Reply> {
    const keys = [KEYS.match(match), KEYS.log(match), KEYS.run(this.run)];
    return Reflect.get(this.redis, name).call(this.redis, ...keys, ...values);
  }
}
