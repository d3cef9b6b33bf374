// Which packages each package may import. Tests and fixtures may import any.

const host = ["engine", "agents", "games", "store", "arena", "mcp"];
const tournament = [...host, "stats", "host", "tournament"];
const all = [...tournament, "queue", "review", "serve"];

export const LAYERS = {
  "packages/engine": [],
  "packages/stats": [],
  "packages/agents": [],
  "packages/games": ["engine"],
  "packages/store": ["engine"],
  "packages/arena": ["engine", "store"],
  "packages/mcp": ["engine", "store", "arena"],
  "packages/host": host,
  "packages/tournament": ["engine", "store", "stats", "host"],
  "packages/queue": tournament,
  "packages/review": tournament,
  "packages/serve": [...tournament, "queue", "review"],
  "packages/tiltyard": all,
  "apps/cli": [...all, "tiltyard"],
  "apps/spectator": [],
};

/** These may also import any package's types. The page's cached build depends on no package. */
export const ANY_TYPES = ["apps/spectator"];
