import { type Bot, type Random, randomBot } from "@tiltyard/engine";
import { bestOf } from "../common/choice.ts";
import { isDuel, type Role, type Team, type View } from "./state.ts";
import { beliefs, claimants, heat } from "./suspicion.ts";

const others = ({ alive, seat }: View) => alive.filter((other) => other !== seat);
const roleOf = ({ roles, seat }: View) => roles[seat ?? 0];

/** The legal move whose target has the highest merit. */
function aim(random: Random, moves: readonly string[], merit: (target: number) => number): string {
  return bestOf(random, moves, (move) => merit(Number(move.split(" ")[1])));
}

/** A seat's team, if the reader knows it. */
function knownTeam({ roles, events }: View, seat: number): Team | undefined {
  if (roles[seat]) return roles[seat] === "mafioso" ? "mafia" : "town";
  for (const event of events) {
    if (event.kind === "inspect" && event.target === seat) return event.team;
  }
}

/** A finding about a living seat that the detective has not yet reported, a mafioso first. */
function freshReport(seen: View): string | undefined {
  const reported = (target: number) =>
    seen.events.some(
      (event) => event.kind === "report" && event.seat === seen.seat && event.target === target,
    );
  for (const team of ["mafia", "town"]) {
    const target = others(seen).find((seat) => knownTeam(seen, seat) === team && !reported(seat));
    if (target !== undefined) return `claim detective ${target} ${team}`;
  }
}

/** Hides nothing as the town, and believes the latest report. As a mafioso it claims no power. */
const greedy: Bot<View> = ({ view, legal, random }) => {
  const mafioso = roleOf(view) === "mafioso";
  const suspicion = (seat: number) => {
    const known = knownTeam(view, seat);
    if (mafioso) return known === "mafia" ? -Infinity : heat(view, seat);
    if (known) return known === "mafia" ? 100 : -100;
    const report = view.events.findLast(
      (event) => event.kind === "report" && event.target === seat,
    );
    return report?.kind === "report" ? (report.team === "mafia" ? 10 : -10) : 0;
  };
  if (view.phase === "vote") return aim(random, legal, suspicion);
  if (view.phase !== "talk") return aim(random, legal, (seat) => +claimants(view).includes(seat));
  return (roleOf(view) === "detective" && freshReport(view)) || "pass";
};

/** Kills or contradicts whoever is the detective, and otherwise goes with the crowd. */
const asMafioso: Bot<View> = ({ view, legal, random }) => {
  const { phase, roles, events } = view;
  const town = others(view).filter((seat) => roles[seat] !== "mafioso");
  const rival = claimants(view).find((seat) => town.includes(seat));
  if (phase === "plan" || phase === "night") {
    const agreed = events.slice(events.findLastIndex(({ kind }) => kind === "exile"));
    const [first] = agreed.filter((event) => event.kind === "suggest");
    if (first && "target" in first) return `kill ${first.target}`;
    // A doctor is likely to stand by the detective, but cannot do so two nights running.
    const guarded = view.doctor && roles.length >= 6 && !roles.includes("doctor") && random.int(2);
    return aim(random, legal, (seat) =>
      seat === rival ? (guarded ? -1 : 9) : -heat(view, seat) / 9,
    );
  }
  const danger = (seat: number) =>
    roles[seat] === "mafioso" ? -Infinity : heat(view, seat) + (seat === rival ? 0.5 : 0);
  if (phase === "vote") return aim(random, legal, danger);
  const pretenders = claimants(view).filter((seat) => roles[seat] === "mafioso");
  if (rival !== undefined && pretenders.length === 0) {
    return `claim detective ${rival} mafia`;
  }
  if (pretenders.length > 0 && rival !== undefined) return `accuse ${rival}`;
  return aim(random, accusations(legal), danger);
};

const accusations = (legal: readonly string[]) => legal.filter((move) => move.startsWith("accuse"));

/** Weighs every deal against the claims and votes, and joins others in a vote among equals. */
const asTown: Bot<View> = ({ view, legal, random }) => {
  const chance = beliefs(view);
  const guilt = (seat: number) => chance(seat, "mafioso") + heat(view, seat) / 1000;
  if (view.phase === "vote") return aim(random, legal, guilt);
  const detective = roleOf(view) === "detective";
  if (view.phase === "night") {
    if (!detective) return aim(random, legal, (seat) => chance(seat, "detective"));
    return aim(random, legal, (seat) => (knownTeam(view, seat) ? -1 : guilt(seat)));
  }
  const report = detective && freshReport(view);
  const challenged = claimants(view).length > 0 || heat(view, view.seat ?? 0) > 1;
  if (report && (report.endsWith("mafia") || challenged || view.day > 1)) return report;
  return aim(random, accusations(legal), guilt);
};

const SWAPPED: Partial<Record<Role, Role>> = { mafioso: "detective", detective: "mafioso" };

const search: Bot<View> = (turn) => {
  const { view } = turn;
  if (roleOf(view) !== "mafioso") return asTown(turn);
  if (!isDuel(view.roles.length)) return asMafioso(turn);
  // It plays just as it would as the detective, so that no move tells the two apart.
  const roles = view.roles.map((role) => role && (SWAPPED[role] ?? role));
  return asTown({ ...turn, view: { ...view, roles } });
};

export const bots = { random: randomBot, greedy, search };
