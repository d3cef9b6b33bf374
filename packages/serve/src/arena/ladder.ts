import { join } from "node:path";
import { type LiveMatch, type Offer, offerOf, publicName } from "@tiltyard/arena";
import {
  type AgentIdentity,
  at,
  cached,
  comparableOptions,
  digest,
  type StoppedLine,
} from "@tiltyard/engine";
import { splitSpec } from "@tiltyard/host";
import type { MatchSummary } from "@tiltyard/store";
import { Journal } from "@tiltyard/store";
import { type Standings, Tally } from "@tiltyard/tournament";
import { z } from "zod";
import { Pairs, withLimitedRatings, withProvisionalLast } from "./pairs.ts";

/** What stands for the summary of a rated match that has no result. */
export interface Unfinished {
  id: string;
  game: string;
  seats: { agent: string }[];
  cause: StoppedLine["cause"] | "unfinished";
}

const entrySchema = z.object({
  /** A digest of the game's version, options and seats. Matches under other terms are another ladder. */
  terms: z.string(),
  /**
   * For each seat, the kind of its agent, a digest of that agent's spec and settings, and its public
   * name, which lines stored by 0.1.0 lack.
   */
  agents: z.array(
    z.object({ kind: z.string(), identity: z.string(), shown: z.string().optional() }),
  ),
  summary: z.custom<MatchSummary | Unfinished>((summary) => Array.isArray(Object(summary).seats)),
});

type Entry = z.infer<typeof entrySchema>;

export interface LadderQuery {
  folder: string;
  /** The digest of each game's terms, by its name. */
  games: [game: string, terms: string][];
  /** The digest and the public name of each listed agent as it now is, by its name. */
  listed: [agent: string, now: { identity: string; shown: string }][];
  /** The ids of the matches that this process is playing, and so are not missing. */
  inPlay: string[];
}

/** One line for each rated match of a data folder. */
export function ladderJournal(folder: string): Journal<Entry> {
  return new Journal(join(folder, "ladder.jsonl"), entrySchema);
}

export function identityOf({ spec, settings }: AgentIdentity): string {
  return digest([spec, settings ?? {}]);
}

export function termsOf({ game, options, seats }: Offer): string {
  return digest([game.version, comparableOptions(game, options), seats]);
}

export function ladderEntry(match: LiveMatch, summary: Entry["summary"]): Entry {
  const agents = match.referee.header.agents.map((agent) => ({
    kind: splitSpec(agent.spec).kind,
    identity: identityOf(agent),
    shown: publicName(agent),
  }));
  return { terms: termsOf(offerOf(match)), agents, summary };
}

/** Whether the ladder is missing, or ends in a line of 0.1.0. */
export function needsIndexing(folder: string): boolean {
  let current = false;
  ladderJournal(folder).catchUp(({ agents }) => {
    current = agents.every(({ shown }) => shown !== undefined);
  });
  return !current;
}

/**
 * Gives a function that hands over each match that counts, once, with its agents under the public
 * names of their rows. The matches are read again at each call, which keeps them out of memory.
 */
function ratedMatches({ folder, games, listed, inPlay }: LadderQuery) {
  const wanted = new Map(games);
  const current = new Map(listed);
  // A match may have several lines: at its start and its end, or after a crash or an upgrade.
  const last = new Map<string, number>();
  let lines = 0;
  ladderJournal(folder).catchUp(({ summary }) => last.set(summary.id, lines++));
  for (const id of inPlay) last.delete(id);
  return (take: (entry: Entry) => void) => {
    let line = 0;
    ladderJournal(folder).catchUp((entry) => {
      const { terms, agents, summary } = entry;
      if (last.get(summary.id) !== line++ || wanted.get(summary.game) !== terms) return;
      for (const [number, seat] of summary.seats.entries()) {
        const { kind, identity, shown } = at(agents, number);
        const name = seat.agent;
        const now = current.get(name);
        const changed = now !== undefined && now.identity !== identity;
        // A line of 0.1.0 whose log is gone does not say what its agent's name is made of.
        const unknown = { name, spec: name.startsWith("bot:") ? name : `${kind}:` };
        seat.agent = shown ?? (now && !changed ? now.shown : publicName(unknown));
        if (changed) seat.agent += ` (${identity.slice(0, 6)})`;
      }
      take(entry);
    });
  };
}

/** What a first reading of one game's matches gathers. */
interface Field {
  agents: Map<string, AgentIdentity>;
  pairs: Pairs;
  missing: { game: string; agents: string[]; cause: Unfinished["cause"] }[];
}

/** The standings of each game that has had a rated match. */
export function readLadders(query: LadderQuery): [game: string, standings: Standings][] {
  const eachRated = ratedMatches(query);
  const fields = new Map<string, Field>();
  eachRated(({ agents, summary }) => {
    const { game } = summary;
    const field = cached(
      fields,
      game,
      (): Field => ({ agents: new Map(), pairs: new Pairs(), missing: [] }),
    );
    const names = summary.seats.map(({ agent }) => agent);
    for (const [seat, name] of names.entries()) {
      field.agents.set(name, { name, spec: `${at(agents, seat).kind}:` });
    }
    const isCaller = agents.map(({ kind }) => kind === "remote");
    if ("cause" in summary) field.missing.push({ game, agents: names, cause: summary.cause });
    else field.pairs.add(summary, isCaller);
  });
  const ladders = new Map(
    [...fields].map(([game, field]) => {
      const tally = () => new Tally({ agents: [...field.agents.values()] });
      const surplus = field.pairs.surplus();
      const limited = surplus.size > 0 ? tally() : undefined;
      return [game, { ...field, surplus, all: tally(), limited }];
    }),
  );
  eachRated(({ summary }) => {
    const ladder = ladders.get(summary.game);
    if (!ladder || "cause" in summary) return;
    ladder.all.add(summary);
    if (!ladder.surplus.has(summary.id)) ladder.limited?.add(summary);
  });
  return [...ladders].map(([game, { pairs, missing, all, limited }]) => {
    const whole = all.standings(missing);
    const standings = limited ? withLimitedRatings(whole, limited.standings(missing)) : whole;
    return [game, withProvisionalLast(standings, pairs.provisional())];
  });
}
