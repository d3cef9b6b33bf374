import {
  type ReadResourceResult,
  type Resource,
  ResourceNotFoundError,
  type ResourceTemplateType,
  UriTemplate,
} from "@modelcontextprotocol/server";
import type { Access } from "@tiltyard/arena";
import { formatLines } from "@tiltyard/engine";
import { findOffer, listGames, listMatches, rulesText } from "./texts.ts";

const LONGEST_URI = 500;

export interface ResourceEntry {
  /** A URI, with at most one variable: `{game}` or `{match}`. */
  uri: string;
  name: string;
  description: string;
  mimeType: string;
  meta?: Resource["_meta"];
  read(access: Access, variable: string): string | Promise<string>;
  /** Calls back when a read would give this caller something new. Without it, none ever does. */
  watch?(access: Access, variable: string, changed: () => void): () => void;
}

const watchSeat: ResourceEntry["watch"] = (access, match, changed) =>
  access.seat(match).watch(changed);

export const playResources: ResourceEntry[] = [
  {
    uri: "tiltyard://games",
    name: "games",
    description: "The games of this arena, with their strategies and bots",
    mimeType: "application/json",
    read: (access) => JSON.stringify(listGames(access)),
  },
  {
    uri: "tiltyard://games/{game}/rules",
    name: "rules",
    description: "A game's rules",
    mimeType: "text/plain",
    read: (access, game) => rulesText(access, findOffer(access, game)),
  },
  {
    uri: "tiltyard://standings",
    name: "standings",
    description: "The agents' ratings in each game",
    mimeType: "application/json",
    async read(access) {
      const { data, whole = data } = await access.standings();
      return JSON.stringify(whole);
    },
    watch: (access, _, changed) => access.watchStandings(changed),
  },
  {
    uri: "tiltyard://matches",
    name: "matches",
    description: "Live and recent matches",
    mimeType: "application/json",
    read: (access) => JSON.stringify(listMatches(access)),
  },
  {
    uri: "tiltyard://matches/{match}/board",
    name: "board",
    description: "The board as your seat sees it, with your legal moves",
    mimeType: "text/plain",
    read(access, match) {
      const seat = access.seat(match);
      return seat.describe(seat.observe());
    },
    watch: watchSeat,
  },
  {
    uri: "tiltyard://matches/{match}/state",
    name: "state",
    description: "Your seat's view as JSON",
    mimeType: "application/json",
    read: (access, match) => JSON.stringify(access.seat(match).view()),
    watch: watchSeat,
  },
  {
    uri: "tiltyard://matches/{match}/replay",
    name: "replay",
    description: "The log of a finished match, as JSON Lines",
    mimeType: "application/jsonl",
    read: (access, match) => formatLines(access.seat(match).replay()),
    watch(access, match, changed) {
      const seat = access.seat(match);
      return seat.watch(() => seat.over && changed());
    },
  },
];

/** Lists and reads a set of resources. */
export class ResourceTable {
  readonly templates: ResourceTemplateType[];
  private readonly entries: (ResourceEntry & { template: UriTemplate })[];

  constructor(entries: readonly ResourceEntry[]) {
    this.entries = entries.map((entry) => ({ ...entry, template: new UriTemplate(entry.uri) }));
    this.templates = entries
      .filter(({ uri }) => UriTemplate.isTemplate(uri))
      .map(({ uri, name, description, mimeType }) => ({
        uriTemplate: uri,
        name,
        description,
        mimeType,
      }));
  }

  /** Each game's rules are listed too, for clients that know no templates. */
  list(access: Access): Resource[] {
    return this.entries.flatMap(({ uri, name, description, mimeType, meta, template }) => {
      const [variable] = template.variableNames;
      if (!variable) return [{ uri, name, description, mimeType, ...(meta && { _meta: meta }) }];
      if (variable !== "game") return [];
      return access.offers.map(({ game }) => ({
        uri: template.expand({ game: game.name }),
        name: `${game.name} ${name}`,
        description,
        mimeType,
      }));
    });
  }

  async read(access: Access, uri: string): Promise<ReadResourceResult> {
    const [{ mimeType, meta, read }, variable] = this.find(uri);
    const text = await read(access, variable);
    return { contents: [{ uri, mimeType, text, ...(meta && { _meta: meta }) }] };
  }

  watch(access: Access, uri: string, changed: () => void): () => void {
    const [{ watch }, variable] = this.find(uri);
    return watch?.(access, variable, changed) ?? (() => {});
  }

  private find(uri: string): [entry: ResourceEntry, variable: string] {
    for (const entry of uri.length > LONGEST_URI ? [] : this.entries) {
      // Matching builds a RegExp each time, so templates with another ending are skipped.
      const ending = entry.uri.slice(entry.uri.lastIndexOf("}") + 1);
      const variables = uri.endsWith(ending) && entry.template.match(uri);
      if (variables) return [entry, String(Object.values(variables)[0] ?? "")];
    }
    throw new ResourceNotFoundError(uri);
  }
}
