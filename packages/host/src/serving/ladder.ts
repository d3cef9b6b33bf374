import { join } from "node:path";
import { Journal, type LiveMatch, type Offer, offerOf } from "@tiltyard/arena";
import { type AgentIdentity, at, digest } from "@tiltyard/engine";
import { type MatchSummary, type Standings, Tally } from "@tiltyard/tournament";
import { z } from "zod";
import { splitSpec } from "../agent.ts";
import { publicStandings } from "../public-standings.ts";

const entrySchema = z.object({
  /** A digest of the game's version, options and seats. Matches under other terms are another ladder. */
  terms: z.string(),
  /** For each seat, the kind of its agent and a digest of that agent's spec and settings. */
  agents: z.array(z.object({ kind: z.string(), identity: z.string() })),
  summary: z.custom<MatchSummary>((summary) => Array.isArray(Object(summary).seats)),
});

type Entry = z.infer<typeof entrySchema>;

export interface LadderQuery {
  folder: string;
  /** The digest of each game's terms, by its name. */
  games: [game: string, terms: string][];
  /** The digest of each listed agent as it now is, by its name. */
  listed: [agent: string, identity: string][];
}

/** One line for each rated match of a data folder. */
export function ladderJournal(folder: string): Journal<Entry> {
  return new Journal(join(folder, "ladder.jsonl"), entrySchema);
}

export function identityOf({ spec, settings }: AgentIdentity): string {
  return digest([spec, settings ?? {}]);
}

export function termsOf({ game, options, seats }: Offer): string {
  return digest([game.version, options, seats]);
}

export function ladderEntry(match: LiveMatch, summary: MatchSummary): Entry {
  const agents = match.referee.header.agents.map((agent) => ({
    kind: splitSpec(agent.spec).kind,
    identity: identityOf(agent),
  }));
  return { terms: termsOf(offerOf(match)), agents, summary };
}

/** Hands over each match that counts, once, with its agents under the names of their rows. */
function eachRated({ folder, games, listed }: LadderQuery, take: (entry: Entry) => void): void {
  const wanted = new Map(games);
  const current = new Map(listed);
  // A crash between writing a line and moving its log has the line written twice.
  const counted = new Set<string>();
  ladderJournal(folder).catchUp((entry) => {
    const { terms, agents, summary } = entry;
    if (wanted.get(summary.game) !== terms || counted.has(summary.id)) return;
    counted.add(summary.id);
    for (const [number, seat] of summary.seats.entries()) {
      const { identity } = at(agents, number);
      const changed = (current.get(seat.agent) ?? identity) !== identity;
      if (changed) seat.agent += ` (${identity.slice(0, 6)})`;
    }
    take(entry);
  });
}

/** The standings of each game that has had a rated match. */
export function readLadders(query: LadderQuery): [game: string, standings: Standings][] {
  // A tally must know its agents first. Reading twice keeps the matches out of memory.
  const fields = new Map<string, Map<string, AgentIdentity>>();
  eachRated(query, ({ agents, summary }) => {
    const field = fields.get(summary.game) ?? new Map();
    fields.set(summary.game, field);
    for (const [number, { agent: name }] of summary.seats.entries()) {
      field.set(name, { name, spec: `${at(agents, number).kind}:` });
    }
  });
  const tallies = new Map(
    [...fields].map(([game, field]) => [game, new Tally({ agents: [...field.values()] })]),
  );
  eachRated(query, ({ summary }) => tallies.get(summary.game)?.add(summary));
  return [...tallies].map(([game, tally]) => [game, publicStandings(tally.standings())]);
}
