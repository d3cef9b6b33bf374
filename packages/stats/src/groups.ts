/** For each player, the first of those that it is linked to, directly or through others. */
export function groupsOf(
  players: number,
  links: Iterable<{ one: number; other: number }>,
): number[] {
  const parents = Array.from({ length: players }, (_, player) => player);
  function first(player: number): number {
    const parent = parents[player] ?? player;
    if (parent === player) return player;
    const root = first(parent);
    parents[player] = root;
    return root;
  }
  for (const { one, other } of links) {
    const ends = [first(one), first(other)];
    parents[Math.max(...ends)] = Math.min(...ends);
  }
  return parents.map((_, player) => first(player));
}
