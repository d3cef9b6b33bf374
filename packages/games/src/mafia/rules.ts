import { at, type Chance, outcomeScores, pick, type SeatMove, sample } from "@tiltyard/engine";
import {
  castOf,
  type Event,
  isDuel,
  type Options,
  type Role,
  type State,
  startsWithFinding,
  type Team,
  teamOf,
  type View,
} from "./state.ts";

const roleOf = ({ roles }: State, seat: number) => at(roles, seat);
const present = ({ alive, absent }: State) => alive.filter((seat) => !absent.includes(seat));
const mafiaAmong = (state: State, seats: number[]) =>
  seats.filter((seat) => roleOf(state, seat) === "mafioso");

/** Drops the absent from the order of speakers, and calls the vote once nobody is left in it. */
function withSpeakers(state: State, order: number[][]): State {
  const speakers = order
    .map((round) => round.filter((seat) => present(state).includes(seat)))
    .filter((round) => round.length > 0);
  return { ...state, speakers, phase: speakers.length > 0 ? "talk" : "vote" };
}

/** The whole table is shuffled, so that a seed gives one order whoever is out. */
function startDay(state: State, chance: Chance): State {
  const day = state.day + 1;
  const order = Array.from({ length: state.rounds }, (_, round) =>
    sample(chance(`order ${day} ${round}`), [...state.roles.keys()]),
  );
  return withSpeakers({ ...state, day }, order);
}

function inspection(roles: readonly Role[], seat: number, target: number): Event {
  return { kind: "inspect", seat, target, team: teamOf(at(roles, target)) };
}

export function setup(options: Options, seats: number, chance: Chance): State {
  const roles = sample(chance("roles"), castOf(options, seats));
  const alive = [...roles.keys()];
  const detective = roles.indexOf("detective");
  const first = pick(chance("first inspection"), alive.toSpliced(detective, 1));
  const events = startsWithFinding(roles) ? [inspection(roles, detective, first)] : [];
  const table = { day: 0, speakers: [], alive, absent: [], winner: null };
  return startDay({ ...options, ...table, phase: "talk", roles, events }, chance);
}

export function toAct(state: State): number[] {
  if (state.winner) return [];
  if (state.phase === "talk") return [at(at(state.speakers, 0), 0)];
  if (state.phase === "vote") return present(state);
  if (state.phase === "plan") return mafiaAmong(state, present(state));
  return present(state).filter((seat) => roleOf(state, seat) !== "villager");
}

export function legalMoves(seen: View): string[] {
  const { seat, roles, phase, events } = seen;
  const others = seen.alive.filter((other) => other !== seat);
  const each = (verb: string, targets = others) => targets.map((target) => `${verb} ${target}`);
  if (phase === "vote") return each("vote");
  if (phase === "talk") {
    const claims = [...new Set(castOf(seen, roles.length))].filter((role) => role !== "mafioso");
    const reports = each("claim detective").flatMap((move) => [`${move} mafia`, `${move} town`]);
    return ["pass", ...each("accuse"), ...claims.map((role) => `claim ${role}`), ...reports];
  }
  const role = at(roles, seat ?? 0);
  if (role === "detective") return each("inspect");
  if (role === "doctor") {
    const last = events.findLast((event) => event.kind === "protect" && event.seat === seat);
    const barred = last && "target" in last ? last.target : null;
    return each("protect").filter((move) => move !== `protect ${barred}`);
  }
  const town = others.filter((other) => roles[other] !== "mafioso");
  return each(phase === "plan" ? "suggest" : "kill", town);
}

function eventOf({ roles }: State, { seat, move }: SeatMove): Event {
  const [verb, word, target, team] = move.split(" ");
  if (verb === "pass") return { kind: "pass", seat };
  if (verb === "inspect") return inspection(roles, seat, Number(word));
  if (verb !== "claim") return { kind: verb as "vote", seat, target: Number(word) };
  if (target === undefined) return { kind: "claim", seat, role: word as Role };
  return { kind: "report", seat, target: Number(target), team: team as Team };
}

/** The seats that most of the events of one kind name. */
function mostNamed(events: readonly Event[], kind: "vote" | "kill" | "protect"): number[] {
  const counts: number[] = [];
  for (const event of events) {
    if (event.kind === kind) counts[event.target] = (counts[event.target] ?? 0) + 1;
  }
  const most = Math.max(...counts.filter(Boolean));
  return counts.flatMap((count, seat) => (count === most ? [seat] : []));
}

/** Ends the match if a team has won, or has nobody left who plays. */
function judged(state: State): State {
  const playing = new Set(present(state).map((seat) => teamOf(roleOf(state, seat))));
  const [only = "nobody"] = playing;
  if (playing.size < 2) return { ...state, winner: only };
  const parity = 2 * mafiaAmong(state, state.alive).length >= state.alive.length;
  return parity ? { ...state, winner: "mafia" } : state;
}

function eliminate(state: State, event: Event & { target: number }): State {
  const alive = state.alive.filter((seat) => seat !== event.target);
  const after = { ...state, alive, events: [...state.events, event] };
  if (mafiaAmong(state, alive).length === 0) return { ...after, winner: "town" };
  return isDuel(state.roles.length) ? { ...after, winner: "mafia" } : judged(after);
}

function exile(state: State, votes: readonly Event[], chance: Chance): State {
  const most = mostNamed(votes, "vote");
  const target = pick(chance(`tie ${state.day}`), most);
  const role = roleOf(state, target);
  const after = eliminate(state, { kind: "exile", target, role, tied: most.length > 1 });
  // Roles are shown as seats go out, so whether the mafia confer gives nothing away.
  return { ...after, phase: mafiaAmong(after, after.alive).length > 1 ? "plan" : "night" };
}

function dawn(state: State, actions: readonly Event[], chance: Chance): State {
  const target = pick(chance(`victim ${state.day}`), mostNamed(actions, "kill"));
  const after: State = mostNamed(actions, "protect").includes(target)
    ? { ...state, events: [...state.events, { kind: "saved" }] }
    : eliminate(state, { kind: "death", target, role: roleOf(state, target) });
  return after.winner ? after : startDay(after, chance);
}

export function apply(before: State, moves: readonly SeatMove[], chance: Chance): State {
  const done = moves.map((move) => eventOf(before, move));
  const state = { ...before, events: [...before.events, ...done] };
  if (state.phase === "vote") return exile(state, done, chance);
  if (state.phase === "plan") return { ...state, phase: "night" };
  if (state.phase === "night") return dawn(state, done, chance);
  return withSpeakers(state, state.speakers.with(0, at(state.speakers, 0).slice(1)));
}

/** The seat stays at the table, silent. Taking it out would hand its teammates a loss by parity. */
export function remove(state: State, seats: readonly number[]): State {
  const events = [...state.events, ...seats.map((seat): Event => ({ kind: "leave", seat }))];
  const after = { ...state, absent: [...state.absent, ...seats], events };
  if (state.winner) return after;
  return judged(state.phase === "talk" ? withSpeakers(after, state.speakers) : after);
}

export function teams({ roles }: State): Team[] {
  return roles.map(teamOf);
}

export function scores(state: State): number[] {
  const levels = teams(state).map((team) => Number(team === state.winner));
  return outcomeScores(levels, teams(state));
}
