// What the claims, accusations and votes so far say about who is mafia. Bots never read remarks.
import { at } from "@tiltyard/engine";
import { normalised } from "../common/numbers.ts";
import { type Event, type Role, teamOf, type View } from "./state.ts";
import { possibleDeals } from "./view.ts";

/** How likely the town is to make a false claim, against a true one. */
const TOWN_LIES = 0.03;
/** How likely a mafioso is to claim to be the detective, against the real one. */
const MAFIA_CLAIMS = 0.5;
/** The same, while the real one has not claimed: it would soon contradict a pretender. */
const UNCONTESTED = 0.08;
/** How likely a mafioso is to turn on a partner, against anyone else. */
const BETRAYS = 0.3;

function likelihood(deal: readonly Role[], event: Event): number {
  if (!("seat" in event)) return 1;
  const role = at(deal, event.seat);
  const mafioso = role === "mafioso";
  const onMafia = "target" in event && deal[event.target] === "mafioso";
  if (event.kind === "vote" || event.kind === "accuse") return mafioso && onMafia ? BETRAYS : 1;
  if (event.kind === "claim") return mafioso || event.role === role ? 1 : TOWN_LIES;
  if (event.kind !== "report") return 1;
  if (mafioso) return onMafia && event.team === "mafia" ? BETRAYS : 1;
  return role === "detective" && teamOf(at(deal, event.target)) === event.team ? 1 : TOWN_LIES;
}

/** For each seat, the chance that it has a role. Saying a thing twice is no more evidence. */
export function beliefs(seen: View): (seat: number, role: Role) => number {
  const events = [...new Map(seen.events.map((event) => [JSON.stringify(event), event])).values()];
  const deals = possibleDeals(seen);
  const claiming = claimants(seen);
  const weights = normalised(
    deals.map((deal) => {
      const contested = claiming.includes(deal.indexOf("detective"));
      const prior =
        (contested ? MAFIA_CLAIMS : UNCONTESTED) **
        claiming.filter((seat) => deal[seat] === "mafioso").length;
      return events.reduce((weight, event) => weight * likelihood(deal, event), prior);
    }),
  );
  return (seat, role) =>
    deals.reduce((sum, deal, index) => sum + (deal[seat] === role ? at(weights, index) : 0), 0);
}

/** How often a seat has been called mafia since the last vote. */
export function heat({ events }: View, seat: number): number {
  const today = events.slice(events.findLastIndex(({ kind }) => kind === "exile") + 1);
  const accusers = today.flatMap((event) => {
    const accuses = event.kind === "accuse" || (event.kind === "report" && event.team === "mafia");
    return accuses && event.target === seat ? [event.seat] : [];
  });
  return new Set(accusers).size;
}

/** The living seats that have claimed to be the detective, the earliest first. */
export function claimants({ events, alive }: View): number[] {
  const seats = events.flatMap((event) =>
    event.kind === "report" || (event.kind === "claim" && event.role === "detective")
      ? [event.seat]
      : [],
  );
  return [...new Set(seats)].filter((seat) => alive.includes(seat));
}
