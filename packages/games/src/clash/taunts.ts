import { type Bot, pick, type Random } from "@tiltyard/engine";
import type { View } from "./state.ts";

const LINES = {
  greeting: [
    "This beach is taken.",
    "Nice shell. I'll have it when you're done.",
    "I smell butter. Must be you.",
    "Ten legs, and not one of them will save you.",
  ],
  blocked: [
    "Knock knock. Nobody's home.",
    "Did that hurt? It sounded like it hurt.",
    "Saw it coming.",
  ],
  landed: [
    "Crunchy.",
    "Was that your good claw?",
    "Hold still, there's more.",
    "Soft-shell, are we?",
  ],
  dodged: [
    "You showed that sand.",
    "Sideways, friend. Always sideways.",
    "I was there a moment ago.",
  ],
  hurt: [
    "I was going to shed that bit anyway.",
    "Enjoy it while the sand is dry.",
    "Now I'm crabby.",
  ],
  tide: ["Hope you can swim.", "Room for one up here.", "The sea is asking for you."],
};

/** What the last turn gives the seat to talk about. */
function occasion({ seat, turn, events }: View): keyof typeof LINES | undefined {
  if (turn === 1) return "greeting";
  if (events.some((event) => event.type === "block" && event.seat === seat)) return "blocked";
  const blows = events.flatMap((event) =>
    event.type === "hit" && event.by !== null ? [event] : [],
  );
  const hurt = blows.some((blow) => blow.seat === seat);
  const landed = blows.some((blow) => blow.by === seat);
  if (hurt !== landed) return hurt ? "hurt" : "landed";
  if (events.some(({ type }) => type === "tide")) return "tide";
  const missed = events.some((event) => event.type === "strike" && event.seat !== seat);
  return missed && blows.length === 0 ? "dodged" : undefined;
}

/** A move with a remark, now and then. It is about public events only, so it gives nothing away. */
export function withTaunt(move: string, view: View, random: Random): ReturnType<Bot<View>> {
  const topic = random.int(3) === 0 ? occasion(view) : undefined;
  return topic ? { move, say: pick(random, LINES[topic]) } : move;
}
