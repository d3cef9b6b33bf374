// One match in which a learner holds some seats and bots hold the rest.
import { join } from "node:path";
import {
  buildHistory,
  type Exchange,
  type MoveTool,
  nextPrompt,
  submissionOf,
} from "@tiltyard/agents";
import {
  type Attempt,
  at,
  botName,
  InputError,
  type Line,
  luckOf,
  type Parsed,
  type Recorder,
  type Referee,
  type Result,
  seatBot,
  seededChance,
  seededOpening,
  startMatch,
  type Terms,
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

/** An attempt that was made. To save memory, a bare move of the first seat to act is only its text. */
type StoredAttempt = string | { seat: number; attempt: Attempt };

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
  /** It keeps no history, to save time and memory. Whatever needs one plays `attempts` again. */
  private readonly referee: Referee;

  private constructor(
    private readonly setup: Setup,
    private readonly terms: Terms,
    private readonly attempts: StoredAttempt[] = [],
    private readonly retries: (Retry | undefined)[] = [],
    /** The learner's seat that acted last. */
    private last = terms.agents.indexOf(LEARNER),
  ) {
    this.referee = this.replay(terms);
    this.bots = terms.agents.map((agent, seat) => {
      const name = botName(agent);
      return name === null ? undefined : seatBot(setup.game, name, terms.seed, seat);
    });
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
    return new Episode(setup, terms).playBots();
  }

  clone(): Episode {
    const { setup, terms, attempts, retries, last } = this;
    return new Episode(setup, terms, [...attempts], [...retries], last);
  }

  /** The bots move at once, so every seat that is to act is the learner's. */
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
    const { history, prompt } = buildHistory(retry.attempts, this.promptAfter(seat, retry));
    const refused = history.map(({ prompt, reply }) => ({
      prompt,
      action: reply.native as EnvAction,
    }));
    return { ...observation, history: refused, prompt };
  }

  step(action: EnvAction, seat = this.next): EnvStep {
    if (this.referee.result) throw new InputError("The episode is over. Call reset.");
    if (!this.toAct.includes(seat)) throw new InputError(`Seat ${seat} is not to act.`);
    this.last = seat;
    const retry = this.retries[seat];
    const verdict = this.submit(seat, this.attemptOf(action));
    if ("move" in verdict) {
      this.retries[seat] = undefined;
      return this.playBots().status();
    }
    const { refusal } = verdict;
    const attempt = { prompt: this.promptAfter(seat, retry), reply: replyOf(action) };
    this.retries[seat] = { attempts: [...(retry?.attempts ?? []), attempt], refusal };
    return { ...this.playBots().status(), refusal };
  }

  status(): EnvStep {
    const { result } = this.referee;
    const observation = this.observe(this.next);
    if (!result) return { observation, reward: 0, done: false };
    const luck = this.setup.removeLuck ? luckOf(this.replay(this.terms, () => {})) : undefined;
    const rewards = this.setup.rewards(result, luck);
    return { observation, reward: at(rewards, observation.seat), done: true, rewards, result };
  }

  /** The seat that `status` shows, and that an action is for by default. A refused seat tries again. */
  private get next(): number {
    const { toAct, last } = this;
    return this.retries[last] && toAct.includes(last) ? last : (toAct[0] ?? last);
  }

  private promptAfter(seat: number, retry: Retry | undefined): string {
    const board = this.referee.prompt(seat);
    return nextPrompt(board, retry?.attempts ?? [], retry?.refusal, this.setup.mode);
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

  private submit(seat: number, attempt: Attempt): Parsed {
    const isBare = seat === this.toAct[0] && !attempt.say && !attempt.note;
    const verdict = this.referee.move(seat, attempt);
    this.attempts.push(isBare && "move" in verdict ? verdict.move : { seat, attempt });
    if (this.referee.result && this.setup.logs) this.save(this.setup.logs);
    return verdict;
  }

  private playBots(): this {
    const { referee, bots } = this;
    for (;;) {
      const seat = referee.toMove.find((seat) => bots[seat]);
      const bot = seat === undefined ? undefined : bots[seat];
      if (seat === undefined || !bot) return this;
      this.submit(seat, bot(referee.turn(seat), referee.seatView(seat)));
    }
  }

  /** The match so far, on a new referee, which keeps its history if it is given a recorder. */
  private replay(terms: Terms, record?: Recorder): Referee {
    const referee = startMatch(this.setup.game, terms, record);
    for (const made of this.attempts) {
      if (typeof made === "string") referee.move(at(referee.toMove, 0), { move: made });
      else referee.move(made.seat, made.attempt);
    }
    return referee;
  }

  /** The id is drawn here, so that each clone's log has its own. */
  private save(folder: string): void {
    const id = randomMatchId();
    const lines: Line[] = [];
    this.replay({ ...this.terms, id }, (added) => lines.push(...added));
    const file = LogFile.create(join(folder, `${id}.jsonl`));
    try {
      file.append(lines);
    } finally {
      file.close();
    }
  }
}
