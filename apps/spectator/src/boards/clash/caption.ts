import type { ClashView } from "@tiltyard/games";

/** Of the crabs that fall in one turn, the one with the higher health ranks higher. */
function tieBreak({ crabs, events }: ClashView, names: string[]): string {
  const fallen = events
    .flatMap((event) => (event.type === "out" && !event.forfeit ? [event.seat] : []))
    .map((seat) => ({ name: names[seat], health: crabs[seat]?.health ?? 0 }))
    .sort((one, other) => other.health - one.health);
  if (fallen.length < 2) return "";
  return ` Tie-break on health: ${fallen.map(({ name, health }) => `${name} ${health}`).join(", ")}.`;
}

/** The game's narration, with the agents' names in place of the crabs' colours. */
export function caption(view: ClashView, names: string[]): string {
  const agents = new Map(view.crabs.map(({ name }, seat) => [name, names[seat]]));
  return view.narration.replace(/\w+/g, (word) => agents.get(word) ?? word) + tieBreak(view, names);
}
