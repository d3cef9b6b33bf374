// 0.1.0 kept an arena's rated results in ladder.jsonl, and no index. The index is rebuilt from the
// logs. This file is never changed: it is the only record of a match whose log was deleted.
import { join } from "node:path";
import { type AgentIdentity, at, digest } from "@tiltyard/engine";
import { z } from "zod";
import type { GameSetup } from "./identity.ts";
import type { MatchSetup } from "./index-file.ts";
import { Journal } from "./journal.ts";
import type { MatchSummary } from "./summary.ts";

export const OLD_LADDER = "ladder.jsonl";

const lineSchema = z.object({
  /** A digest of the game's version, options and seats. */
  terms: z.string(),
  /** `identity` is a digest of the agent's spec and settings. */
  agents: z.array(z.object({ kind: z.string(), identity: z.string() })),
  summary: z.custom<MatchSummary>((summary) => Array.isArray(Object(summary).seats)),
});

type OldLine = z.infer<typeof lineSchema>;

export interface Participants {
  games: GameSetup[];
  agents: AgentIdentity[];
}

/** By match id. */
export function readOldLadder(path: string): Map<string, OldLine> {
  const lines = new Map<string, OldLine>();
  new Journal(join(path, OLD_LADDER), lineSchema).catchUp((line) => {
    if (line.summary.scoring) lines.set(line.summary.id, line);
  });
  return lines;
}

/**
 * A line has only digests, which are looked up among the `known` games and agents. One that fits
 * none of them stays apart from all others.
 */
export function setupFinder(known: Participants): (line: OldLine) => MatchSetup {
  const games = new Map(
    known.games
      .toReversed()
      .map((one) => [one.game + digest([one.version, one.options, one.seats]), one]),
  );
  const agents = new Map(
    known.agents.map((one) => [one.name + digest([one.spec, one.settings ?? {}]), one]),
  );
  return ({ terms, agents: digests, summary: { game, seats } }) => {
    const { version = 0, options = { terms }, talk = true } = games.get(game + terms) ?? {};
    const seated = seats.map(({ agent: name }, seat): AgentIdentity => {
      const { kind, identity } = at(digests, seat);
      const spec = kind === "remote" ? `remote:${name}` : name;
      if (digest([spec, {}]) === identity) return { name, spec };
      return agents.get(name + identity) ?? { name, spec: `${kind}:`, settings: { identity } };
    });
    return { game, version, options, talk, agents: seated };
  };
}
