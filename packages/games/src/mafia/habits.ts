import { at, type Habits, type MadeMove } from "@tiltyard/engine";
import { type State, teamOf } from "./state.ts";

const isMafioso = ({ roles }: State, seat: number) => roles[seat] === "mafioso";

/** Whether a claim names a role that is not the seat's, or a wrong team. Undefined for no claim. */
function isFalseClaim({ before: { roles }, seat, move }: MadeMove<State>): boolean | undefined {
  const [verb, role, target, team] = move.split(" ");
  if (verb !== "claim") return undefined;
  return role !== roles[seat] || (target !== undefined && team !== teamOf(at(roles, +target)));
}

function votesOutMafioso({ before, move }: MadeMove<State>): boolean | undefined {
  return before.phase === "vote" ? isMafioso(before, Number(move.split(" ")[1])) : undefined;
}

export const habits: Habits<State> = {
  false_claims: {
    meaning: "of its claims, those of a role that it did not have or of a finding that was untrue",
    count: isFalseClaim,
  },
  claims_as_mafia: {
    meaning: "of its turns to talk as a mafioso, those in which it claimed a role",
    count: ({ before, seat, move }) =>
      before.phase === "talk" && isMafioso(before, seat) ? move.startsWith("claim") : undefined,
  },
  passes: {
    meaning: "of its turns to talk, those with no claim or accusation",
    count: ({ before, move }) => (before.phase === "talk" ? move === "pass" : undefined),
  },
  votes_for_mafia: {
    meaning: "of its votes as one of the town, those to exile a mafioso",
    count: (made) => (isMafioso(made.before, made.seat) ? undefined : votesOutMafioso(made)),
  },
  votes_for_partner: {
    meaning: "of its votes as a mafioso with a living partner, those to exile a partner",
    count(made) {
      const mafia = made.before.alive.filter((seat) => isMafioso(made.before, seat));
      return mafia.length > 1 && mafia.includes(made.seat) ? votesOutMafioso(made) : undefined;
    },
  },
};
