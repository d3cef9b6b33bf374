import { type Offer, publicName } from "@tiltyard/arena";
import { type AgentIdentity, type AnyGame, botName, InputError, named } from "@tiltyard/engine";
import type { Resources } from "@tiltyard/host";
import { type Agent, checkAgents, isGuest, parseAgent } from "@tiltyard/host";
import { sameAgent } from "@tiltyard/store";

/** The opponents that an arena offers: each game's bots, and the house agents, which its config lists. */
export class Opponents {
  readonly house: readonly Agent[];
  /** The games that each house agent can play. */
  private readonly able = new Map<Agent, AnyGame[]>();

  constructor(agents: readonly Agent[]) {
    this.house = agents.filter((agent) => !isGuest(agent));
  }

  /** Throws an InputError for a house agent that can play none of the games. */
  async check(offers: readonly Offer[], resources: Resources): Promise<void> {
    for (const agent of this.house) {
      const able: AnyGame[] = [];
      let fault: unknown;
      for (const { game } of offers) {
        try {
          await checkAgents(game, [agent], resources);
          able.push(game);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          fault ??= error;
        }
      }
      if (able.length === 0) throw fault;
      this.able.set(agent, able);
    }
  }

  /** A caller's words only ever pick from a list. They are never read as a spec. */
  named(typed: string, game: AnyGame): Agent {
    const choices: Record<string, () => Agent> = Object.fromEntries([
      ...Object.keys(game.bots).map((bot) => [`bot:${bot}`, () => parseAgent(`bot:${bot}`)]),
      ...this.playing(game).map((agent) => [publicName(agent), () => agent]),
      ["human", () => parseAgent("human")],
    ]);
    const bare = !Object.hasOwn(choices, typed) && Object.hasOwn(game.bots, typed);
    const name = bare ? `bot:${typed}` : typed.normalize();
    return named(`${game.name} opponent`, name, choices)[1]();
  }

  /** The agent that resumes a logged seat. A log's own words never run a command or spend a key. */
  forLoggedSeat(logged: AgentIdentity, game: AnyGame): Agent | undefined {
    const { name, spec } = logged;
    if (Object.hasOwn(game.bots, botName(logged) ?? "")) return { name, spec };
    return this.playing(game).find((agent) => agent.name === name && sameAgent(agent, logged));
  }

  private playing(game: AnyGame): Agent[] {
    return this.house.filter((agent) => this.able.get(agent)?.includes(game));
  }
}
