import { at, type Narration } from "@tiltyard/engine";
import { counted } from "../common/words.ts";
import {
  castOf,
  type Event,
  isDuel,
  mafiosiIn,
  type Options,
  type Role,
  startsWithFinding,
  type View,
} from "./state.ts";

export const SAY_LIMIT = 300;

function castText(cast: readonly Role[]): string {
  return [...new Set(cast)]
    .map((role) => counted(cast.filter((other) => other === role).length, role))
    .join(", ")
    .replace("mafiosos", "mafiosi");
}

function nightRules(cast: readonly Role[]): string[] {
  const several = mafiosiIn(cast) > 1;
  return [
    "The exile's role is shown. The town wins once no mafioso is left, and the mafia once they are half of those left.",
    `Until then a night follows each vote. The mafia kill one seat, whose role is shown. The detective inspects one and learns its team${startsWithFinding(cast) ? ", and starts with one such finding" : ""}.`,
    ...(cast.includes("doctor")
      ? [
          "The doctor protects one other seat from the kill, but never the same seat two nights running.",
        ]
      : []),
    several
      ? "Mafiosi know each other. At night they first suggest a victim, and then each names one; a lot settles a split. What they say at night, only the mafia hear. Nobody else is heard at night."
      : "Nobody is heard at night.",
    "A seat that is out still wins with its team.",
  ];
}

export function rules(options: Options, seats: number): string {
  const cast = castOf(options, seats);
  const duel = isDuel(seats);
  return [
    `Mafia for ${seats} seats, with secret roles: ${castText(cast)}. All but the mafia are the town.`,
    ...(duel
      ? ["The detective and the mafioso know each other. A villager knows only its own role."]
      : []),
    `${duel ? "There is one day. It" : "A day"} has ${counted(options.rounds, "round")} of talk, in random order. On your turn, make your case in say (up to ${SAY_LIMIT} characters, heard by all) with one move:`,
    '"accuse 2", "claim villager" or another town role, "claim detective 2 mafia" or "claim detective 2 town" to report a finding, or "pass". Anyone may lie.',
    "Then all vote at once, blind, for another seat. The seat with most votes is exiled; a lot settles a tie.",
    ...(duel
      ? ["The town wins if it exiles the mafioso. Otherwise the mafioso wins."]
      : nightRules(cast)),
  ].join("\n");
}

const a = (role: Role) => `${role === "villager" || role === "mafioso" ? "a" : "the"} ${role}`;

function describe(event: Event, reader: number | null): string {
  const name = (seat: number) => `seat ${seat}${seat === reader ? " (you)" : ""}`;
  const sentence = (): string => {
    switch (event.kind) {
      case "pass":
        return `${name(event.seat)} passed`;
      case "leave":
        return `${name(event.seat)} forfeited: it stays at the table, silent, and no longer votes`;
      case "accuse":
        return `${name(event.seat)} accused ${name(event.target)}`;
      case "claim":
        return `${name(event.seat)} claimed to be ${a(event.role)}`;
      case "report":
        return `${name(event.seat)} claimed to be the detective, and that ${name(event.target)} is ${event.team}`;
      case "vote":
        return `${name(event.seat)} voted for ${name(event.target)}`;
      case "exile":
        return `${name(event.target)} was exiled${event.tied ? " by lot after a tie" : ""}, and was ${a(event.role)}`;
      case "death":
        return `${name(event.target)} was killed, and was ${a(event.role)}`;
      case "saved":
        return "nobody died: the doctor protected the victim";
      case "suggest":
        return `in secret, ${name(event.seat)} suggested killing ${name(event.target)}`;
      case "kill":
        return `in secret, ${name(event.seat)} chose to kill ${name(event.target)}`;
      case "protect":
        return `in secret, you protected ${name(event.target)}`;
      case "inspect":
        return `in secret, you inspected ${name(event.target)}: ${event.team}`;
    }
  };
  return `${sentence().replace(/^./, (first) => first.toUpperCase())}.`;
}

export function stageOf({ day, phase, rounds, speakers }: View): string {
  if (phase === "talk") return `Day ${day}, round ${rounds - speakers.length + 1} of ${rounds}`;
  return phase === "vote" ? `Day ${day}, the vote` : `Night ${day}`;
}

const heading = (seen: View) => ({ text: `[${stageOf(seen)}]`, heading: true });

export function narrate(before: View, after: View): Narration[] {
  const told: Narration[] = after.events.slice(before.events.length).map((event) => ({
    seat: "seat" in event ? event.seat : undefined,
    text: describe(event, after.seat),
  }));
  const first = before.events.every(({ kind }) => kind === "inspect");
  if (first) told.unshift(heading(before));
  if (!after.winner && stageOf(after) !== stageOf(before)) told.push(heading(after));
  return told;
}

function knowledge({ seat, roles, alive, events }: View): string[] {
  if (seat === null) return [];
  const role = at(roles, seat) as Role;
  const known = alive.flatMap((other) => {
    const found = events.find((event) => event.kind === "inspect" && event.target === other);
    const theirs = roles[other];
    const what = theirs ? a(theirs) : found?.kind === "inspect" && found.team;
    return other !== seat && what ? [`seat ${other} is ${what}`] : [];
  });
  const out = alive.includes(seat) ? "" : " You are out.";
  return [
    `You are seat ${seat}, ${a(role)}, and win with the ${role === "mafioso" ? "mafia" : "town"}.${out}`,
    ...(known.length > 0 ? [`You know that ${known.join(", ")}.`] : []),
  ];
}

function prompt({ seat, roles, phase, speakers, alive }: View): string {
  if (phase === "vote") return "All vote at once, blind.";
  if (phase === "talk") {
    const order = speakers.map((round) => round.join(", ")).join("; then ");
    const own = speakers[0]?.[0] === seat;
    return `Still to speak before the vote: ${order}.${own ? " Your turn: make your case in say." : ""}`;
  }
  if (seat === null || roles[seat] !== "mafioso" || !alive.includes(seat))
    return "The town sleeps.";
  return phase === "plan"
    ? "Suggest a victim. Only the mafia hear what you say."
    : "Name the victim.";
}

export function text(seen: View): string {
  const { roles, alive, absent, winner } = seen;
  const shown = (seats: number[]) => seats.map((seat) => `${seat} (${roles[seat]})`).join(", ");
  if (winner) {
    const verdict = winner === "nobody" ? "Nobody wins" : `The ${winner} wins`;
    return `${verdict}. Seats: ${shown([...roles.keys()])}.`;
  }
  const out = [...roles.keys()].filter((seat) => !alive.includes(seat));
  const playing = alive.map((seat) => (absent.includes(seat) ? `${seat} (forfeited)` : seat));
  return [
    `Now: ${stageOf(seen)}. Seats in the game: ${playing.join(", ")}.${out.length > 0 ? ` Out: ${shown(out)}.` : ""}`,
    ...knowledge(seen),
    prompt(seen),
  ].join("\n");
}
