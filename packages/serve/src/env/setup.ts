// All that the episodes of an environment share, checked and built once.
import { type MoveTool, moveToolOf, type ReplyMode, systemPrompt } from "@tiltyard/agents";
import {
  type AnyGame,
  botName,
  checkSeats,
  type GameOptions,
  InputError,
  named,
  type Terms,
  talkTerms,
  tryGame,
} from "@tiltyard/engine";
import { type Agent, defineAgent, newTerms, parseAgent } from "@tiltyard/host";
import { playTools } from "@tiltyard/mcp";
import { type Rewarder, rewarder } from "./reward.ts";

export interface EnvSettings {
  options?: GameOptions;
  /** How many seats the match has. By default, the game's fewest. */
  seats?: number;
  /** The bot in the seats that are not the learner's, a list of them in seat order, or `self`. */
  opponent?: string | readonly string[];
  /** How the model is asked for its move. By default, `text`. */
  reply?: "text" | "tool";
  /** Whether to subtract each seat's luck from its score. */
  removeLuck?: boolean;
  /** Whether a game without chance starts from a seeded opening, as in a tournament. */
  opening?: boolean;
  /** A folder that gets the log of each finished episode. */
  logs?: string;
}

export interface Setup extends Pick<EnvSettings, "removeLuck" | "opening" | "logs"> {
  game: AnyGame;
  seats: number;
  /** Each episode replaces the seed and the agents. */
  terms: Terms;
  /** Empty in self-play. */
  opponents: readonly Agent[];
  mode: ReplyMode;
  whispers: boolean;
  system: string;
  tool?: MoveTool;
  rewards: Rewarder;
}

export const LEARNER = defineAgent({ spec: "remote:learner", name: "learner" });

function opponentsOf(game: AnyGame, given: EnvSettings["opponent"] = "bot:greedy"): Agent[] {
  if (typeof given === "string" && given.trim().toLowerCase() === "self") return [];
  if (given.length === 0) throw new InputError("Name an opponent, such as bot:greedy, or self.");
  return [given].flat().map((spec) => {
    // Checked before it is parsed, since other kinds of spec read files, and callers send these.
    const agent = /^\s*bot:[\w-]+\s*$/i.test(spec) ? parseAgent(spec) : undefined;
    const name = agent && botName(agent);
    if (!name)
      throw new InputError("An opponent is a bot, such as bot:greedy or bot:level3, or self.");
    named(`${game.name} bot`, name, game.bots);
    return agent;
  });
}

export function setUp(game: AnyGame, settings: EnvSettings): Setup {
  const { seats = game.seats.min, reply = "text", removeLuck = false, opening, logs } = settings;
  checkSeats(game, seats);
  if (reply !== "text" && reply !== "tool") throw new InputError("reply is text or tool.");
  const terms = newTerms(game, Array(seats).fill(LEARNER), { options: settings.options });
  tryGame(game, terms.options, seats);
  const talk = talkTerms(game);
  const mode = { reply, constrain: false };
  const whispers = talk?.whispers ?? false;
  const listed = playTools.map(({ listing }) => listing);
  return {
    game,
    seats,
    terms,
    opponents: opponentsOf(game, settings.opponent),
    mode,
    whispers,
    system: systemPrompt(game.rules(terms.options, seats), { ...mode, whispers }),
    tool: reply === "tool" ? moveToolOf(listed, talk) : undefined,
    rewards: rewarder(game, terms.options, seats, removeLuck),
    removeLuck,
    opening,
    logs,
  };
}
