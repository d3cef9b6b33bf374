import {
  type Attempt,
  at,
  type Play,
  type Referee,
  resolveOptions,
  sample,
  seatBot,
  seededChance,
  startMatch,
} from "@tiltyard/engine";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { DIRECTIONS } from "../packages/games/src/clash/beach.ts";
import { clash } from "../packages/games/src/clash/index.ts";
import { loadoutMove } from "../packages/games/src/clash/moves.ts";
import { reflexes } from "../packages/games/src/clash/search.ts";
import { BASICS, EFFECTS, SKILLS } from "../packages/games/src/clash/skills.ts";
import type { State } from "../packages/games/src/clash/state.ts";
import { type Bench, median, type Row } from "./measure.ts";

type Player = (referee: Referee, seat: number) => Attempt;

const options = resolveOptions(clash);
const LOADOUTS = SKILLS.flatMap((one, first) =>
  SKILLS.slice(first + 1).flatMap((two, gap) =>
    SKILLS.slice(first + gap + 2).map((three) => loadoutMove([one, two, three])),
  ),
);

const stateOf = (referee: Referee) => referee.state as State;
const scoreOf = (referee: Referee, seat = 0) => at(referee.result?.scores ?? [], seat);
const mean = (values: readonly number[]) => values.reduce((sum, one) => sum + one) / values.length;

/** A built-in bot with the given loadout, or else with any of the 220. */
function bot(name: string, loadout?: string): Player {
  return (referee, seat) => {
    const { seed } = referee.header;
    const turn = referee.turn(seat);
    if (turn > 1) return seatBot(clash, name, seed, seat)(turn, referee.seatView(seat));
    return { move: loadout ?? loadoutMove(sample(seededChance(seed)(`field ${seat}`), SKILLS, 3)) };
  };
}

/** Plays one move whenever it is legal, and otherwise the first of guard and shove that is. */
function repeater(move: string): Player {
  const [verb = ""] = move.split(" ");
  const loadout = LOADOUTS.find((skills) => skills.includes(verb)) ?? at(LOADOUTS, 0);
  return (referee, seat) => {
    if (referee.turn(seat) === 1) return { move: loadout };
    const aimed = reflexes(stateOf(referee), seat).find((one) => `${one.verb} at the foe` === move);
    const wishes = [aimed?.move ?? move, "guard"];
    return {
      move: wishes.find((wish) => referee.seatView(seat).legal.includes(wish)) ?? "shove N",
    };
  };
}

/** Every match has a seed of its own, so that no figure is measured on the matches that chose it. */
let played = 0;

function play(players: readonly Player[], settings = options): Referee {
  const agents = players.map(() => ({ name: "bot", spec: "bot" }));
  const terms = {
    id: "bench",
    options: settings,
    seed: `bench ${played++}`,
    salt: "",
    talk: true,
    agents,
  };
  const referee = startMatch(clash, terms, () => {});
  while (!referee.result) {
    const seat = at(referee.toMove, 0);
    const parsed = referee.move(seat, at(players, seat)(referee, seat));
    if ("refusal" in parsed) throw new Error(parsed.refusal);
  }
  return referee;
}

function series<Value>(count: number, players: Player[], read: (match: Referee) => Value): Value[] {
  return Array.from({ length: count }, () => read(play(players)));
}

const percent = (count: number, ...players: Player[]) =>
  100 * mean(series(count, players, (match) => scoreOf(match)));

/**
 * The strongest entrant against `bot:greedy`. The best of many noisy scores is too high, so heats
 * of [matches each, survivors] only choose it, and fresh matches measure it.
 */
function strongest(entrants: string[], player: (entrant: string) => Player, heats: number[][]) {
  let field = entrants.map((name) => ({ name, points: 0 }));
  for (const [matches = 0, survivors] of heats) {
    for (const one of field)
      one.points += matches * percent(matches, player(one.name), bot("greedy"));
    field = field.toSorted((one, other) => other.points - one.points).slice(0, survivors);
  }
  const { name } = at(field, 0);
  return { name, value: percent(800, player(name), bot("greedy")) };
}

function mirror(name: string, count: number): Row[] {
  const ends = series(count, [bot(name), bot(name)], (match) => ({
    turns: stateOf(match).turn - 1,
    luck: at(
      clash.judge?.luck?.({ start: match.start, steps: match.steps, bots: [] } as Play<State>) ??
        [],
      0,
    ),
    seats: stateOf(match).crabs.map((crab, seat) => ({ crab, score: scoreOf(match, seat) })),
  }));
  const scores = ends.map(({ seats }) => at(seats, 0).score);
  const skills = SKILLS.map((skill) => {
    const holders = ends.flatMap(({ seats }) =>
      seats.filter(({ crab }) => crab.skills.includes(skill)),
    );
    const score = 100 * mean(holders.map((holder) => holder.score));
    return {
      skill,
      score,
      used: 100 * mean(holders.map(({ crab }) => Number(skill in crab.ready))),
    };
  });
  const weakest = skills.reduce((low, one) => (one.score < low.score ? one : low));
  const rarest = skills.reduce((low, one) => (one.used < low.used ? one : low));
  const through = `bot:${name} against itself, ${count} matches`;
  const draws = 100 * mean(scores.map((score) => Number(score === 0.5)));
  const turns = median(ends.map((end) => end.turns));
  const spread = (values: number[]) => mean(values.map((value) => (value - 0.5) ** 2));
  const corrected = ends.map(({ luck }, index) => at(scores, index) - luck);
  const saved = 100 * (1 - spread(corrected) / spread(scores));
  const rows: Omit<Row, "through">[] = [
    { feature: "Clash: variance that the luck correction removes", value: saved, unit: "%" },
    { feature: "Clash: draws", value: draws, unit: "%", atMost: 10 },
    { feature: "Clash: median length", value: turns, unit: "turns", atLeast: 8, atMost: 16 },
    {
      feature: `Clash: score with the weakest skill, ${weakest.skill}`,
      value: weakest.score,
      unit: "%",
      atLeast: 40,
    },
    {
      feature: `Clash: holders that use the rarest skill, ${rarest.skill}`,
      value: rarest.used,
      unit: "%",
      atLeast: 33,
    },
  ];
  // With fewer matches, chance alone would often move the score by two points.
  if (count >= 5000) {
    rows.unshift({
      feature: "Clash: seat 0's score",
      value: 100 * mean(scores),
      unit: "%",
      atLeast: 48,
      atMost: 52,
    });
  }
  return rows.map((row) => ({ ...row, through }));
}

function balance(): Row[] {
  const moves = [...BASICS, ...SKILLS].flatMap((verb) =>
    EFFECTS[verb].aimed ? DIRECTIONS.map((direction) => `${verb} ${direction}`) : [verb],
  );
  const repeated = strongest([...moves, "pinch at the foe", "shove at the foe"], repeater, [
    [8, 8],
    [60, 1],
  ]);
  const loadout = strongest(LOADOUTS, (skills) => bot("greedy", skills), [
    [14, 60],
    [40, 12],
    [120, 1],
  ]);
  const versus = (one: string, other: string, count: number, atLeast: number): Row => ({
    feature: `Clash: bot:${one}'s score`,
    through: `against bot:${other}, ${count} matches`,
    value: percent(count, bot(one), bot(other)),
    unit: "%",
    atLeast,
  });
  const best = (what: string, { name, value }: typeof loadout, atMost: number): Row => ({
    feature: `Clash: the best ${what}, ${name}`,
    through: "against bot:greedy with any loadout, 800 matches",
    value,
    unit: "%",
    atMost,
  });
  return [
    ...mirror("greedy", 5000),
    ...mirror("search", 400),
    versus("greedy", "random", 500, 85),
    versus("search", "greedy", 200, 70),
    best("repeated move", repeated, 35),
    best("loadout", loadout, 65),
  ];
}

function tokens(): Row[] {
  const views: number[] = [];
  const counted: Player = (referee, seat) => {
    views.push(countTokens(referee.prompt(seat)));
    return bot(seat === 0 ? "greedy" : "random")(referee, seat);
  };
  series(300, [counted, counted], scoreOf);
  const rules = countTokens(clash.rules(clash.options.parse({}), 2));
  const through = `the board resource with moves and taunts, ${views.length} views`;
  return [
    { feature: "Clash: rules", through: "o200k", value: rules, unit: "tokens", atMost: 700 },
    { feature: "Clash: mean view", through, value: mean(views), unit: "tokens", atMost: 400 },
    {
      feature: "Clash: longest view",
      through,
      value: Math.max(...views),
      unit: "tokens",
      atMost: 400,
    },
  ];
}

function speed(seats: number, settings: typeof options, label: string): Row {
  const times: number[] = [];
  const timed: Player = (referee, seat) => {
    const start = performance.now();
    const attempt = bot("search")(referee, seat);
    times.push(performance.now() - start);
    return attempt;
  };
  while (times.length < 500) play(new Array(seats).fill(timed), settings);
  const value = at(
    times.toSorted((one, other) => other - one),
    Math.floor(times.length / 100),
  );
  return {
    feature: "Clash: a move of bot:search, 99th percentile",
    through: label,
    value,
    unit: "ms",
    atMost: 50,
  };
}

const bench: Bench = async () => [
  ...balance(),
  ...tokens(),
  speed(2, options, "library, 2 seats"),
  speed(4, { health: 40, tide: 12 }, "library, 4 seats, the longest options"),
];
export default bench;
