import { cached } from "@tiltyard/engine";
import { DIRECTIONS } from "./beach.ts";
import { SKILLS } from "./skills.ts";

/** The legal moves in short: `step/pinch N/NE/E, shove any direction, guard`. */
export function listMoves(legal: readonly string[]): string {
  // The first loadouts hold each skill equally often, so they favour none.
  if (legal[0]?.startsWith("equip")) return legal.slice(0, SKILLS.length).join(", ");
  const aimsOf = new Map<string, string[]>();
  for (const move of legal) {
    const [verb = "", ...aim] = move.split(" ");
    cached(aimsOf, verb, () => []).push(...aim);
  }
  const verbsOf = new Map<string, string[]>();
  const unaimed: string[] = [];
  for (const [verb, aims] of aimsOf) {
    const listed = aims.length === DIRECTIONS.length ? "any direction" : aims.join("/");
    (listed ? cached(verbsOf, listed, () => []) : unaimed).push(verb);
  }
  const aimed = [...verbsOf].map(([aims, verbs]) => `${verbs.join("/")} ${aims}`);
  return [...aimed, ...unaimed].join(", ");
}
