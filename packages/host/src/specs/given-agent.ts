import type { Chooser, Observation } from "@tiltyard/agents";
import { type AgentIdentity, InputError } from "@tiltyard/engine";
import { type Agent, defineAgent, parseAgent, storedAgent } from "./agent.ts";

/** A user's function that picks moves. Its observation also has the game's rules. */
export type AgentFunction = (
  observation: Observation & { rules: string },
  refusal?: string,
) => ReturnType<Chooser>;

/** A function that picks moves, alone or with the name to play under. */
export type FunctionAgent = AgentFunction | { name: string; choose: AgentFunction };

/** A spec, `NAME=SPEC`, what `defineAgent` returns, or a function. */
export type GivenAgent = string | Agent | FunctionAgent;

/** A symbol survives a spread, and is left out of a log and of a message to a thread. */
const CHOOSER = Symbol("chooser");

export function chooserOf(agent: Agent): AgentFunction | undefined {
  return Reflect.get(agent, CHOOSER);
}

/**
 * Makes a reader for the agents of one request. A function is named after itself, and one whose
 * name is taken gets a number, so that two functions are never taken for one agent.
 */
export function agentReader(
  readSpec: (text: string) => Agent = parseAgent,
): (given: GivenAgent) => Agent {
  const made = new Map<FunctionAgent, Agent>();
  function fromFunction(given: FunctionAgent, choose: AgentFunction): Agent {
    const specs = [...made.values()].map(({ spec }) => spec);
    const named = (name: string) => defineAgent({ spec: `function:${name}`, name });
    const base = given.name?.trim() || "function";
    let agent = named(base);
    for (let count = 2; specs.includes(agent.spec); count++) {
      agent = defineAgent({
        spec: `function:${base} ${count}`,
        name: `${base.slice(0, 100)} ${count}`,
      });
    }
    made.set(given, Object.assign(agent, { [CHOOSER]: choose }));
    return agent;
  }
  return (given) => {
    if (typeof given === "string") return readSpec(given);
    if (typeof given === "function") return made.get(given) ?? fromFunction(given, given);
    if (typeof Object(given).choose === "function" && "choose" in given) {
      return made.get(given) ?? fromFunction(given, (...turn) => given.choose(...turn));
    }
    if (typeof Object(given).spec === "string" && "spec" in given) {
      return given.name === undefined ? defineAgent(given as { spec: string }) : given;
    }
    throw new InputError("An agent is a spec, a function, or what defineAgent returns.");
  };
}

/** Reads agents back from a log or a run, which holds only the name of a function. */
export function storedAgents(
  identities: readonly AgentIdentity[],
  again: readonly GivenAgent[] = [],
): Agent[] {
  const given = again.map(agentReader());
  return identities.map(storedAgent).map((agent) => {
    const same = given.find(({ spec }) => spec === agent.spec);
    return same && chooserOf(same) ? { ...agent, [CHOOSER]: chooserOf(same) } : agent;
  });
}
