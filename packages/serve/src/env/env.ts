import { InputError } from "@tiltyard/engine";
import { type GivenGame, gameOf } from "@tiltyard/host";
import type { EnvAction } from "./action.ts";
import { type EnvObservation, type EnvStep, Episode, type ResetOptions } from "./episode.ts";
import { type EnvSettings, type Setup, setUp } from "./setup.ts";

export interface EnvOptions extends EnvSettings {
  game: GivenGame;
}

/** A game as a training environment. It holds one episode at a time. */
export class Env {
  constructor(
    private readonly setup: Setup,
    private episode?: Episode,
  ) {}

  /** Starts an episode, and plays the bots up to the learner's first turn. */
  reset(options: ResetOptions = {}): EnvStep {
    this.episode = Episode.start(this.setup, options);
    return this.episode.status();
  }

  /** Makes an attempt for a seat, by default that of the last observation, and plays the bots. */
  step(action: EnvAction, seat?: number): EnvStep {
    return this.started.step(action, seat);
  }

  /** The learner's seats that are to act. Several means blind moves; none means the end. */
  get toAct(): readonly number[] {
    return this.episode?.toAct ?? [];
  }

  observe(seat: number): EnvObservation {
    return this.started.observe(seat);
  }

  /** An independent copy, with the same luck still to come. */
  clone(): Env {
    return new Env(this.setup, this.episode?.clone());
  }

  private get started(): Episode {
    if (!this.episode) throw new InputError("No episode has started. Call reset.");
    return this.episode;
  }
}

export async function createEnv({ game, ...settings }: EnvOptions): Promise<Env> {
  return new Env(setUp(await gameOf(game), settings));
}
