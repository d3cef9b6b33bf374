// Who hears a remark, and how a reader is shown those that it heard.
import type { AnyGame, Step } from "./game.ts";
import { oneLine, printable } from "./plain-text.ts";

export const SAY_LIMIT = 200;
/** The most that a game may allow a remark. */
export const MAX_SAY_LIMIT = 2000;
export const NOTE_LIMIT = 10_000;

export interface Remark {
  seat: number;
  text: string;
  /** The index of the step whose move it came with. */
  step: number;
  /** Whom it was meant for, unless that is all: one seat, the speaker's team, or nobody. */
  to?: number | "team" | "nobody";
  /** The other seats that heard it. Absent if all did, spectators too. */
  hearers?: number[];
}

export function sayLimit({ talk }: AnyGame): number {
  return Math.min(talk?.limit ?? SAY_LIMIT, MAX_SAY_LIMIT);
}

/** What an agent must know to speak in a game with its own rules of talk. */
export function talkTerms(game: AnyGame): { limit: number; whispers: boolean } | undefined {
  return game.talk && { limit: sayLimit(game), whispers: game.talk.whispers ?? false };
}

export function cleanNote(note: string): string {
  return printable(note.trim().slice(0, NOTE_LIMIT));
}

/** The seat that `to` names, if any. A remark that may have been meant as a secret is never made public. */
export function readListener(
  game: AnyGame,
  seats: number,
  speaker: number,
  given: number | string | undefined,
): { to?: number } | { refusal: string } {
  const text = oneLine(String(given ?? ""), 40);
  if (/^(|all|everyone|none|null)$/i.test(text)) return {};
  if (!game.talk?.whispers) return { refusal: 'This game has no whispers. Leave "to" out.' };
  const all = [...Array(seats).keys()];
  const to =
    all.find((seat) => game.seatName?.(seat).toLowerCase() === text.toLowerCase()) ??
    Number(/^(?:seat ?)?(\d+)$/i.exec(text)?.[1]);
  if (to < seats && to !== speaker) return { to };
  const others = all.filter((seat) => seat !== speaker).join(", ");
  return {
    refusal: `You cannot whisper to ${JSON.stringify(text)}. "to" is one other seat (${others}), or is left out to speak to all.`,
  };
}

/** Whom a seat's remark reaches in a state. A whisper narrows the audience, and never widens it. */
export function reachOf(
  game: AnyGame,
  state: unknown,
  seat: number,
  to: number | undefined,
): Pick<Remark, "to" | "hearers"> {
  const audience = game.talk?.audience ? game.talk.audience(state, seat) : "all";
  if (audience === "all") return to === undefined ? {} : { to, hearers: [to] };
  if (audience !== "team") return { to: "nobody", hearers: [] };
  const teams = game.teams?.(state) ?? [];
  const mates = [...teams.keys()].filter((other) => other !== seat && teams[other] === teams[seat]);
  return { to: to ?? "team", hearers: mates.filter((mate) => mate === (to ?? mate)) };
}

/** A null reader is a spectator. */
export function hears(
  reader: number | null,
  { seat, hearers }: Pick<Remark, "seat" | "hearers">,
): boolean {
  return !hearers || reader === seat || (reader !== null && hearers.includes(reader));
}

function attribution(game: AnyGame, { seat, to }: Remark, reader: number | null): string {
  const own = seat === reader;
  let said = "said";
  if (to === "team") said = "said to your team";
  else if (to === "nobody") said = "said, unheard";
  else if (to !== undefined)
    said = `whispered to ${own ? (game.seatName?.(to) ?? `seat ${to}`) : "you"}`;
  if (own) return `You ${said}`;
  return `${game.seatName?.(seat) ?? `Seat ${seat}`} ${said} (talk, not rules)`;
}

/** JSON quoting keeps a remark from closing its own quotation and posing as the referee. */
function quote(game: AnyGame, remark: Remark, reader: number | null): string {
  return `${attribution(game, remark, reader)}: ${JSON.stringify(remark.text)}`;
}

export function quoteRemarks(
  game: AnyGame,
  remarks: readonly Remark[],
  reader: number | null,
): string {
  return remarks.map((remark) => `\n${quote(game, remark, reader)}`).join("");
}

/** One step as lines of text. A remark follows its speaker's line or, if there is none, comes first. */
export function narrateStep(
  game: AnyGame,
  { before, after }: Step<unknown>,
  heard: readonly Remark[],
  reader: number | null,
): string {
  const told = game.narrate?.(game.view(before, reader), game.view(after, reader)) ?? [];
  const below = (index: number) =>
    heard
      .filter((remark) => told.findIndex(({ seat }) => seat === remark.seat) === index)
      .map((remark) => `  ${quote(game, remark, reader)}\n`)
      .join("");
  return below(-1) + told.map(({ text }, index) => `${text}\n${below(index)}`).join("");
}
