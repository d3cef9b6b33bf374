import { at } from "@tiltyard/engine";
import { cellName } from "./beach.ts";
import { EFFECTS } from "./skills.ts";
import type { ClashEvent, Hit, State } from "./state.ts";

type Phrase = [subject: number, words: string];

export const NAMES = ["Red", "Blue", "Gold", "Jade"];

const BLOWS: Partial<Record<Hit["cause"], string>> = {
  pinch: "pinches",
  shove: "shoves",
  dash: "rams",
  leap: "pounces on",
  jet: "blasts",
  hook: "hooks",
  net: "nets",
  crush: "crushes",
  sting: "stings",
  leech: "leeches",
  quake: "rattles",
  ink: "inks",
};
const GAITS: Partial<Record<Hit["cause"] | "push", string>> = {
  step: "scuttles",
  pinch: "lunges",
  dash: "dashes",
  leap: "leaps",
  push: "is thrown",
};

const nameOf = (seat: number) => at(NAMES, seat);

function listed(parts: readonly string[]): string {
  return parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;
}

/** A blow is told of the crab that dealt it, and any other harm of the crab that suffered it. */
function harm({ seat, by, cause, damage, critical }: Hit): Phrase {
  const blow = BLOWS[cause];
  if (by !== null && blow) {
    return [by, `${blow} ${nameOf(seat)} for ${critical ? "a critical " : ""}${damage}`];
  }
  if (by !== null) return [seat, `loses ${damage} on ${nameOf(by)}'s ${cause}`];
  if (cause === "tide") return [seat, `gulps seawater for ${damage}`];
  return [seat, `loses ${damage} ${cause === "slam" ? "in a crash" : "to poison"}`];
}

/** What an event adds to the story, unless another of the turn's events tells it better. */
function phrase(event: ClashEvent, events: readonly ClashEvent[]): Phrase | undefined {
  if (event.type === "tide" || event.type === "status") return undefined;
  const { seat } = event;
  const connected = events.some((other) => "by" in other && other.by === seat);
  switch (event.type) {
    case "hit":
      return harm(event);
    case "guard":
      if (events.some((other) => other.type === "block" && other.seat === seat)) return undefined;
      return [seat, event.verb === "guard" ? "guards" : "raises spikes"];
    case "block": {
      const stung = events.some(
        (hit) => hit.type === "hit" && hit.by === seat && hit.seat === event.by,
      );
      return stung ? undefined : [seat, `blocks ${nameOf(event.by)}'s ${event.verb}`];
    }
    case "move":
      return [seat, `${GAITS[event.cause]} to ${cellName(event.to)}`];
    case "bump":
      return connected ? undefined : [seat, `is kept out of ${cellName(event.to)}`];
    case "strike":
      if (connected) return undefined;
      return [seat, EFFECTS[event.verb].travel > 0 ? "hits nothing" : `wastes its ${event.verb}`];
    case "foiled":
      return [seat, `is too slow to ${event.verb}`];
    case "heal":
      return event.cause === "food" ? undefined : [seat, `heals ${event.amount}`];
    case "pickup":
      return [seat, event.kind === "food" ? "eats" : "grabs a pearl"];
    case "out":
      return [seat, event.forfeit ? "leaves the beach" : "falls"];
  }
}

/** One sentence, made from the events alone: they are public, so it can give no loadout away. */
export function narrate({ turn, events, crabs }: State): string {
  const phrases = events.map((event) => phrase(event, events));
  const clauses = crabs.flatMap((_, seat) => {
    const parts = phrases.flatMap((told) => (told?.[0] === seat ? [told[1]] : []));
    return parts.length > 0 ? [`${nameOf(seat)} ${listed(parts)}`] : [];
  });
  if (events.some(({ type }) => type === "tide")) clauses.push("the tide rises");
  if (clauses.length > 0) return `${clauses.join("; ")}.`;
  return turn === 1 ? "The crabs size each other up." : "The crabs are armed, and the fight is on.";
}
