// OpenEnv's frames. One connection holds one episode or, through `batch`, many.
import { readMove } from "@tiltyard/agents";
import { type AnyGame, describeFaults, InputError, messageOf, named } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { z } from "zod";
import { type EnvAction, replyOf } from "./action.ts";
import { type EnvStep, Episode } from "./episode.ts";
import { type EnvSettings, type Setup, setUp } from "./setup.ts";

const SETUPS_KEPT = 64;

const text = z.union([z.string().max(200), z.number()]);

const resetSchema = z.strictObject({
  seed: text.nullish(),
  episode_id: text.nullish(),
  seat: z.union([z.int(), z.array(z.int()).max(64)]).nullish(),
  game: z.string().max(200).nullish(),
  options: z.record(z.string(), z.unknown()).nullish(),
  seats: z.int().nullish(),
  opponent: z.union([z.string(), z.array(z.string()).max(64)]).nullish(),
  reply: z.enum(["text", "tool"]).nullish(),
  remove_luck: z.boolean().nullish(),
  opening: z.boolean().nullish(),
});

const replySchema = z.object({
  reply: z.string().nullable().default(null),
  tool_calls: z
    .array(
      z.object({ function: z.object({ name: z.string(), arguments: z.unknown().optional() }) }),
    )
    .nullish(),
  truncated: z.boolean().nullish(),
});

const batchSchema = z.array(
  z.object({ id: z.int(), type: z.string(), data: z.unknown().optional() }),
);

/** What `/schema` answers. verifiers shows the action's schema to the model, so it is short. */
export const SCHEMAS = {
  action: {
    title: "Move",
    type: "object",
    properties: { move: { type: ["string", "number"] }, say: { type: "string" } },
    required: ["move"],
  },
  observation: {
    title: "Observation",
    type: "object",
    properties: {
      seat: { type: "integer" },
      seats: { type: "integer" },
      system_prompt: { type: "string" },
      tool: { type: "object" },
      history: { type: "array" },
      prompt: { type: "string" },
      legal_moves: { type: "array", items: { type: "string" } },
      rewards: { type: "array", items: { type: "number" } },
      result: { type: "object" },
    },
    required: ["seat", "prompt", "legal_moves"],
  },
  state: {
    title: "State",
    type: "object",
    properties: { episode_id: { type: "string" }, step_count: { type: "integer" } },
  },
};

interface Frame {
  type: string;
  data?: unknown;
}

export function errorFrame(code: string, message: string): Frame {
  return { type: "error", data: { message, code } };
}

function parsed<Value>(schema: z.ZodType<Value>, data: unknown): Value {
  const { data: value, error } = schema.safeParse(data);
  if (error) throw new InputError(describeFaults(error));
  return value;
}

/**
 * verifiers sends whatever JSON the model wrote as the action, and any other reply as `move`. So an
 * action that is no move is a refused attempt: an error would let the model out of a lost game.
 */
function actionOf(data: unknown, { mode }: Setup): EnvAction {
  if (typeof data !== "object" || data === null) {
    throw new InputError('An action is an object, such as {"move": "4"}.');
  }
  if ("reply" in data || "tool_calls" in data) {
    return replySchema.safeParse(data).data ?? { reply: JSON.stringify(data) };
  }
  const { move, say, to, note } = data as Record<string, unknown>;
  if (typeof move !== "string" && typeof move !== "number") return { reply: JSON.stringify(data) };
  if (typeof move === "string" && mode.reply === "text" && /[\n:：]/.test(move)) {
    const whole = { reply: move };
    if (move.trim().includes("\n") || !readMove(replyOf(whole), mode).cause) return whole;
  }
  const words = (value: unknown) => (typeof value === "string" ? value : undefined);
  const listener = to === undefined || to === null ? undefined : (words(to) ?? JSON.stringify(to));
  return { move, say: words(say), to: listener, note: words(note) };
}

/** What does not change within an episode is sent only at its start. */
function observationFrame(step: EnvStep, start?: Setup): Frame {
  const { observation, reward, done, rewards, result } = step;
  const { seat, history, prompt, legal_moves } = observation;
  const shown = {
    seat,
    seats: start?.seats,
    system_prompt: start?.system,
    tool: start?.tool,
    history: history.length > 0 ? history : undefined,
    prompt,
    legal_moves,
    rewards,
    result,
  };
  return { type: "observation", data: { observation: shown, reward, done } };
}

/** What all connections share: the games on offer, and the count of open episodes. */
export class EnvService {
  open = 0;
  private readonly games: Record<string, AnyGame>;
  private readonly setups = new Map<string, Setup>();

  constructor(
    readonly game: AnyGame,
    private readonly defaults: EnvSettings,
    readonly maxEpisodes: number,
  ) {
    this.games = Object.fromEntries([...builtInGames, game].map((one) => [one.name, one]));
    Episode.start({ ...this.setup({}), logs: undefined }, {});
  }

  /** A caller names a game, and never a module. */
  setup(given: Omit<z.infer<typeof resetSchema>, "seed" | "seat" | "episode_id">): Setup {
    const key = JSON.stringify(given);
    const known = this.setups.get(key);
    if (known) return known;
    const { defaults } = this;
    const game = named("game", given.game ?? this.game.name, this.games)[1];
    const own = game === this.game ? defaults : {};
    const setup = setUp(game, {
      options: { ...own.options, ...given.options },
      seats: given.seats ?? own.seats,
      opponent: given.opponent ?? defaults.opponent,
      reply: given.reply ?? defaults.reply,
      removeLuck: given.remove_luck ?? defaults.removeLuck,
      opening: given.opening ?? defaults.opening,
      logs: defaults.logs,
    });
    if (this.setups.size >= SETUPS_KEPT) this.setups.clear();
    this.setups.set(key, setup);
    return setup;
  }
}

interface Slot {
  setup: Setup;
  episode: Episode;
  id: string;
  steps: number;
}

export class Session {
  /** The connection's own episode is under null. */
  private readonly slots = new Map<number | null, Slot>();

  constructor(private readonly service: EnvService) {}

  /** The answer to a frame, or nothing if the client is leaving. */
  answer(message: string): Frame | undefined {
    let frame: Frame;
    try {
      frame = Object(JSON.parse(message));
    } catch {
      return errorFrame("INVALID_JSON", "The frame is not JSON.");
    }
    if (frame.type === "close") return;
    if (frame.type !== "batch") return this.handle(null, frame);
    const { data: frames, error } = batchSchema.max(this.service.maxEpisodes).safeParse(frame.data);
    if (error) return errorFrame("VALIDATION_ERROR", describeFaults(error));
    return { type: "batch", data: frames.map((one) => this.handle(one.id, one)) };
  }

  close(): void {
    this.service.open -= this.slots.size;
    this.slots.clear();
  }

  private handle(key: number | null, { type, data }: Frame): Frame {
    const slot = this.slots.get(key);
    try {
      if (type === "reset") return this.reset(key, data);
      if (type === "state") {
        return { type, data: { episode_id: slot?.id ?? null, step_count: slot?.steps ?? 0 } };
      }
      if (type !== "step") return errorFrame("UNKNOWN_TYPE", "Send reset, step, state or close.");
      if (!slot) return errorFrame("EXECUTION_ERROR", "No episode has started. Call reset.");
      const step = slot.episode.step(actionOf(data, slot.setup));
      slot.steps++;
      return observationFrame(step);
    } catch (error) {
      const code = error instanceof InputError ? "VALIDATION_ERROR" : "EXECUTION_ERROR";
      return errorFrame(code, messageOf(error));
    }
  }

  private reset(key: number | null, data: unknown): Frame {
    const { service } = this;
    const added = !this.slots.has(key);
    if (added && service.open >= service.maxEpisodes) {
      const limit = `${service.maxEpisodes} episodes are open, which is the limit of --max-episodes.`;
      return errorFrame("CAPACITY_REACHED", limit);
    }
    const { seed, seat, episode_id, ...settings } = parsed(resetSchema, data ?? {});
    const setup = service.setup(settings);
    const episode = Episode.start(setup, { seed: seed ?? undefined, seat: seat ?? undefined });
    const step = episode.status();
    const id = String(episode_id ?? crypto.randomUUID());
    this.slots.set(key, { setup, episode, id, steps: 0 });
    if (added) service.open++;
    return observationFrame(step, setup);
  }
}
