// One match in which a learner holds some seats and bots hold the rest.
import { join } from "node:path";
import { converse, type Exchange, type MoveTool, newsOf, submissionOf } from "@tiltyard/agents";
import {
  type Attempt,
  at,
  botName,
  InputError,
  type Line,
  logOf,
  type Referee,
  type Result,
  replayLog,
  seatBot,
  seededChance,
  seededOpening,
  startMatch,
} from "@tiltyard/engine";
import { LogFile, randomMatchId, randomSecret } from "@tiltyard/store";
import { type EnvAction, isReply, replyOf } from "./action.ts";
import { LEARNER, type Setup } from "./setup.ts";

/** What a model in this seat would be sent now. */
export interface EnvObservation {
  seat: number;
  system_prompt: string;
  /** With `reply: "tool"`, the one tool that is offered. */
  tool?: MoveTool;
  /** The refused attempts of this turn, which come before `prompt` in the conversation. */
  history: { prompt: string; action: EnvAction }[];
  prompt: string;
  legal_moves: readonly string[];
}

export interface EnvStep {
  /** Of the next seat to act or, at the end, of the seat that acted last. */
  observation: EnvObservation;
  /** 0 until the end, and then the reward of the observation's seat. */
  reward: number;
  done: boolean;
  /** Why the action was refused. */
  refusal?: string;
  /** At the end, each seat's reward. */
  rewards?: number[];
  result?: Result;
}

export interface ResetOptions {
  /** It decides the deal, the bots' choices and the learner's seat. By default it is random. */
  seed?: string | number;
  /** The learner's seat or seats. */
  seat?: number | readonly number[];
}

/** A seat's refused attempts in its open turn, and what it is told next. */
interface Retry {
  attempts: readonly Exchange[];
  refusal: string;
}

function learnerSeats(setup: Setup, seed: string, given: ResetOptions["seat"]): readonly number[] {
  const { seats, opponents } = setup;
  const all = [...Array(seats).keys()];
  const chosen = given === undefined ? undefined : [given].flat();
  if (chosen && (chosen.length === 0 || !chosen.every((seat) => all.includes(seat)))) {
    throw new InputError(`The learner's seat is a whole number from 0 to ${seats - 1}.`);
  }
  if (opponents.length === 0) return all;
  return chosen ?? [seededChance(seed)("learner's seat").int(seats)];
}

export class Episode {
  private readonly bots: (ReturnType<typeof seatBot> | undefined)[];

  private constructor(
    private readonly setup: Setup,
    private readonly referee: Referee,
    private readonly lines: Line[],
    private readonly retries: (Retry | undefined)[],
  ) {
    const { agents, seed } = referee.header;
    this.bots = agents.map((agent, seat) => {
      const name = botName(agent);
      return name === null ? undefined : seatBot(setup.game, name, seed, seat);
    });
    // V8 puts a function literal that is assigned to a property in the old generation, from where
    // it would keep each finished episode alive until the next full collection.
    const record = (added: readonly Line[]) => {
      if (setup.logs && added.at(-1)?.type === "result") this.save(setup.logs, added);
      lines.push(...added);
    };
    referee.record = record;
  }

  static start(setup: Setup, { seed: given, seat }: ResetOptions): Episode {
    const { game, seats, opponents } = setup;
    const seed = String(given ?? randomSecret());
    const own = learnerSeats(setup, seed, seat);
    let filled = 0;
    const agents = setup.terms.agents.map((_, seat) =>
      own.includes(seat) ? LEARNER : at(opponents, filled++ % opponents.length),
    );
    if (opponents.length > 1 && opponents.length !== filled) {
      throw new InputError(`Name one opponent, or one for each of the ${filled} other seats.`);
    }
    const terms = { ...setup.terms, seed, agents };
    const opening = setup.opening ? seededOpening(game, terms.options, seats, seed) : [];
    if (opening.length > 0) terms.opening = opening;
    if (setup.logs) terms.started = new Date().toISOString();
    const lines: Line[] = [];
    const referee = startMatch(game, terms, (added) => lines.push(...added));
    return new Episode(setup, referee, lines, []).playBots();
  }

  /** Replays the log, so that the copy shares no changing part with this episode. */
  clone(): Episode {
    const { referee } = replayLog(this.setup.game, logOf(this.lines));
    referee.startPlay();
    return new Episode(this.setup, referee, [...this.lines], [...this.retries]);
  }

  /** The bots move at once, so every seat that owes a move is the learner's. */
  get toAct(): readonly number[] {
    return this.referee.toMove;
  }

  observe(seat: number): EnvObservation {
    const { setup, referee } = this;
    if (!(seat in this.bots) || this.bots[seat]) {
      throw new InputError(`Seat ${seat} is not the learner's.`);
    }
    const observation: EnvObservation = {
      seat,
      system_prompt: setup.system,
      tool: setup.tool,
      history: [],
      prompt: referee.prompt(seat),
      legal_moves: referee.seatView(seat).legal,
    };
    const retry = this.retries[seat];
    if (!retry || !referee.toMove.includes(seat)) return observation;
    const { history, prompt } = converse(retry.attempts, this.news(seat, retry));
    const told = history.map(({ prompt, reply }) => ({
      prompt,
      action: reply.native as EnvAction,
    }));
    return { ...observation, history: told, prompt };
  }

  step(action: EnvAction, seat = this.toAct[0]): EnvStep {
    if (this.referee.result) throw new InputError("The episode is over. Call reset.");
    if (seat === undefined || !this.toAct.includes(seat)) {
      throw new InputError(`Seat ${seat} is not to act.`);
    }
    const retry = this.retries[seat];
    const verdict = this.referee.move(seat, this.attemptOf(action));
    if ("move" in verdict) {
      this.retries[seat] = undefined;
      return this.playBots().status(seat);
    }
    const { refusal } = verdict;
    const attempt = { prompt: this.news(seat, retry), reply: replyOf(action) };
    this.retries[seat] = { attempts: [...(retry?.attempts ?? []), attempt], refusal };
    return { ...this.playBots().status(seat), refusal };
  }

  /** `last` is the seat that acted last. After a refusal it is still the one to act. */
  status(last = this.bots.indexOf(undefined)): EnvStep {
    const { result, toMove } = this.referee;
    if (!result) {
      const seat = toMove.includes(last) ? last : at(toMove, 0);
      return { observation: this.observe(seat), reward: 0, done: false };
    }
    const rewards = this.setup.rewards(this.referee, result);
    const observation = this.observe(last);
    return { observation, reward: at(rewards, last), done: true, rewards, result };
  }

  private news(seat: number, retry: Retry | undefined): string {
    const board = this.referee.prompt(seat);
    return newsOf(board, retry?.attempts ?? [], retry?.refusal, this.setup.mode);
  }

  private attemptOf(action: EnvAction): Attempt {
    if (typeof action !== "object") return { move: String(action) };
    if (isReply(action)) return submissionOf(replyOf(action), this.setup.mode, this.setup.whispers);
    const { move, say, to, note } = action;
    return {
      move: String(move ?? ""),
      say: say ?? undefined,
      to: to ?? undefined,
      note: note ?? undefined,
    };
  }

  private playBots(): this {
    const { referee, bots } = this;
    for (;;) {
      const seat = referee.toMove.find((seat) => bots[seat]);
      const bot = seat === undefined ? undefined : bots[seat];
      if (seat === undefined || !bot) return this;
      referee.move(seat, bot(referee.turn(seat), referee.seatView(seat)));
    }
  }

  /** The id is drawn here, so that each clone's log has its own. */
  private save(folder: string, last: readonly Line[]): void {
    const id = randomMatchId();
    const file = LogFile.create(join(folder, `${id}.jsonl`));
    try {
      file.append([{ ...this.referee.header, id }, ...this.lines.slice(1), ...last]);
    } finally {
      file.close();
    }
  }
}
