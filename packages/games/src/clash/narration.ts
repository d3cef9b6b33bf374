import { at } from "@tiltyard/engine";
import { cellName } from "./beach.ts";
import type { ClashEvent, Hit, State } from "./state.ts";

type Phrase = [subject: number, words: string];

export const NAMES = ["Red", "Blue", "Gold", "Jade"];

/** The attacks whose names read as verbs. */
const ATTACK_VERBS: Partial<Record<Hit["cause"], string>> = {
  pinch: "pinches",
  shove: "shoves",
  hook: "hooks",
  net: "nets",
  crush: "crushes",
  sting: "stings",
  leech: "leeches",
  ink: "inks",
};
const HAZARDS: Partial<Record<Hit["cause"], string>> = {
  tide: "to the tide",
  slam: "in a crash",
  poison: "to poison",
};
const MOVE_VERBS: Partial<Record<Hit["cause"] | "push", string>> = {
  step: "steps",
  pinch: "lunges",
  dash: "dashes",
  leap: "leaps",
  push: "is thrown",
};

export const nameOf = (seat: number) => at(NAMES, seat);

function listed(parts: readonly string[]): string {
  return parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;
}

/** A blow is told of the crab that dealt it, and any other harm of the crab that suffered it. */
function harm({ seat, by, cause, damage, critical }: Hit): Phrase {
  if (by === null) return [seat, `loses ${damage} ${HAZARDS[cause]}`];
  if (cause === "guard" || cause === "spikes") {
    return [seat, `loses ${damage} on ${nameOf(by)}'s ${cause}`];
  }
  const blow = ATTACK_VERBS[cause]
    ? `${ATTACK_VERBS[cause]} ${nameOf(seat)}`
    : `hits ${nameOf(seat)} with ${cause}`;
  return [by, `${blow} for ${critical ? "a critical " : ""}${damage}`];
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
      return [seat, event.verb === "guard" ? "guards" : "raises spikes"];
    case "block":
      return [seat, `blocks ${nameOf(event.by)}'s ${event.verb}`];
    case "move":
      return [seat, `${MOVE_VERBS[event.cause]} to ${cellName(event.to)}`];
    case "bump":
      if (connected) return undefined;
      if (events.some((other) => other.type === "strike" && other.seat === seat)) {
        return [seat, `is kept out of ${cellName(event.to)}`];
      }
      return [seat, `fails to step to ${cellName(event.to)}`];
    case "strike":
      if (connected) return undefined;
      return [seat, `misses with ${event.verb}`];
    case "foiled":
      return [seat, `is too slow to ${event.verb}`];
    case "heal":
      return event.cause === "food"
        ? undefined
        : [seat, `heals ${event.amount} with ${event.cause}`];
    case "pickup":
      return [seat, event.kind === "food" ? "eats" : "grabs a pearl"];
    case "out":
      return [seat, event.forfeit ? "leaves the beach" : "falls"];
  }
}

/** A molt at full health is the one move that leaves no event. */
function idleMolts({ turn, events, crabs }: State): Phrase[] {
  if (events.some((event) => event.type === "out" && event.forfeit)) return [];
  return crabs.flatMap(({ recent, out }, seat): Phrase[] => {
    const molted = recent.at(-1) === "molt" && (out === null || out === turn - 1);
    const told = events.some(
      (event) =>
        (event.type === "foiled" || (event.type === "heal" && event.cause === "molt")) &&
        event.seat === seat,
    );
    return molted && !told ? [[seat, "molts at full health"]] : [];
  });
}

/** One sentence that names each move. It is made from what is public, so it gives no loadout away. */
export function narrate(state: State): string {
  const { turn, events, crabs } = state;
  const phrases = [...idleMolts(state), ...events.map((event) => phrase(event, events))];
  const clauses = crabs.flatMap((_, seat) => {
    const parts = phrases.flatMap((told) => (told?.[0] === seat ? [told[1]] : []));
    return parts.length > 0 ? [`${nameOf(seat)} ${listed(parts)}`] : [];
  });
  if (events.some(({ type }) => type === "tide")) clauses.push("the tide rises");
  if (clauses.length > 0) return `${clauses.join("; ")}.`;
  return turn === 1 ? "The crabs size each other up." : "The crabs are armed, and the fight is on.";
}
