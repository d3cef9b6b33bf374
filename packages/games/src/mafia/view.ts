// What a seat knows, and the deals of the roles that agree with it.
import { at, cached, pick, type Random } from "@tiltyard/engine";
import { castOf, isDuel, type Role, type State, sees, teamOf, type View } from "./state.ts";

export function view(state: State, seat: number | null): View {
  const own = seat === null ? null : at(state.roles, seat);
  const dueling = isDuel(state.roles.length) && (own === "mafioso" || own === "detective");
  const roles = state.roles.map((role, other) => {
    const shown = state.winner !== null || !state.alive.includes(other);
    const partner = own === "mafioso" && role === "mafioso";
    return shown || dueling || partner || other === seat ? role : null;
  });
  const events = state.events.filter((event) => sees(seat, own, event));
  return { ...state, roles, events, seat };
}

const knownOrders = new Map<string, Role[][]>();

/** The distinct orders of some roles. Bots ask for the same few pools on every turn. */
function orders(pool: readonly Role[]): Role[][] {
  if (pool.length === 0) return [[]];
  return cached(knownOrders, pool.join(), () =>
    [...new Set(pool)].flatMap((role) =>
      orders(pool.toSpliced(pool.indexOf(role), 1)).map((rest) => [role, ...rest]),
    ),
  );
}

/** Every deal that the reader cannot rule out: at most 1,120. */
export function possibleDeals(seen: View): Role[][] {
  const pool = castOf(seen, seen.roles.length);
  for (const role of seen.roles) if (role) pool.splice(pool.indexOf(role), 1);
  const findings = seen.events.filter((event) => event.kind === "inspect");
  const present = seen.alive.filter((seat) => !seen.absent.includes(seat));
  const deals = orders(pool).map((order) => {
    let next = 0;
    return seen.roles.map((role) => role ?? at(order, next++));
  });
  return deals.filter((deal) => {
    const teams = new Set(present.map((seat) => teamOf(at(deal, seat))));
    const playing = seen.winner !== null || teams.size === 2;
    return playing && findings.every(({ target, team }) => teamOf(at(deal, target)) === team);
  });
}

/** The night moves that the reader did not see are left out, and not invented. */
export function imagine(seen: View, random: Random): State {
  const { seat: _, ...table } = seen;
  return { ...table, roles: pick(random, possibleDeals(seen)) };
}
