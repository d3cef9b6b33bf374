// The balance of mafia and scuttle, as their bots play them.
import { at, named, playBots, type Referee } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { botMatch, newMatch } from "../test/table.ts";
import type { Bench, Row } from "./measure.ts";

const MATCHES = 600;
const games = Object.fromEntries(builtInGames.map((game) => [game.name, game]));
const [[, mafia], [, scuttle]] = [named("game", "mafia", games), named("game", "scuttle", games)];

function mean(measure: (match: number) => number): number {
  let total = 0;
  for (let match = 0; match < MATCHES; match++) total += measure(match);
  return total / MATCHES;
}

const movesOf = ({ steps }: Referee) => steps.reduce((sum, { moves }) => sum + moves.length, 0);

function mafiaRows(seats: number, town: string, mafioso: string): Row[] {
  let moves = 0;
  const value = mean((seed) => {
    const referee = newMatch(mafia, { names: new Array(seats).fill(town), seed });
    const teams = mafia.teams?.(referee.state) ?? [];
    playBots(
      referee,
      teams.map((team) => (team === "town" ? town : mafioso)),
    );
    moves += movesOf(referee) / MATCHES;
    return referee.result?.scores[teams.indexOf("town")] ?? 0;
  });
  const row = { feature: `mafia, town of ${town}, mafia of ${mafioso}`, through: `${seats} seats` };
  // No script may win against a mafia that lies.
  const wins = {
    ...row,
    value,
    unit: "of town wins",
    atMost: mafioso === "search" ? 0.65 : undefined,
  };
  return town === mafioso ? [wins, { ...row, value: moves, unit: "moves" }] : [wins];
}

/** The score of the last bot, which takes each seat in turn. */
function scuttleRows(lineup: string, atMost?: number): Row[] {
  const others = lineup.split(" ");
  const last = others.pop() ?? "";
  let moves = 0;
  const value = mean((match) => {
    const seat = match % (others.length + 1);
    const referee = botMatch(scuttle, others.toSpliced(seat, 0, last), match);
    moves += movesOf(referee) / MATCHES;
    return at(scuttle.scores(referee.state), seat);
  });
  const row = {
    feature: `scuttle, ${last} against ${others.join(", ")}`,
    through: `${MATCHES} matches`,
  };
  return [
    { ...row, value, unit: "of a win", atMost },
    { ...row, value: moves, unit: "moves" },
  ];
}

const bench: Bench = async () => [
  ...[3, 4, 5, 6, 7, 8].flatMap((seats) => [
    ...mafiaRows(seats, "search", "greedy"),
    ...mafiaRows(seats, "greedy", "search"),
    ...mafiaRows(seats, "search", "search"),
  ]),
  ...scuttleRows("greedy greedy silent"),
  ...scuttleRows("loyal loyal silent", 0.4),
  ...scuttleRows("loyal loyal greedy", 0.4),
  ...scuttleRows("loyal loyal loyal silent", 0.4),
  ...scuttleRows("loyal loyal search"),
  ...scuttleRows("random random random"),
];

export default bench;
