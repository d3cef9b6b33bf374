// What a game must do. Each check throws a ContractViolation that says what is wrong and how to fix it.
import { isDeepStrictEqual } from "node:util";
import { at } from "../at.ts";
import { seatBot } from "../bots.ts";
import { cached } from "../cached.ts";
import { type Chance, sample, seededChance } from "../chance.ts";
import { namesFault, rangeFault } from "../guard.ts";
import { levelNames } from "../levels.ts";
import { MAX_SAY_LIMIT } from "../talk.ts";
import { declaresSecrets, keepsSecrets } from "./secrets.ts";
import { copy, everySeat, playOut, sampleSteps, type Trace } from "./trace.ts";
import { ensure } from "./violation.ts";

const json = (value: unknown) => JSON.stringify(value);
const USE_CHANCE = "draw only from the chance argument, never from Math.random or the clock";

/** `removed` is a seat that left, whose score need not be its team's. */
function ends({ game, options, seats, states, turns }: Trace, removed?: number): void {
  const last = states.at(-1);
  ensure(
    game.toAct(last).length === 0,
    `the match is not over after ${turns.length} turns; toAct must become empty, so add a cap on length`,
  );
  const scores = game.scores(last);
  ensure(
    scores.length === seats && scores.every(Number.isFinite),
    `scores gives ${json(scores)}, not one finite number for each seat`,
  );
  const total = scores.reduce((sum, score) => sum + score, 0);
  for (const name of ["teams", "roles"] as const) {
    const fault = namesFault(game, name, last, seats);
    ensure(!fault, `${fault}`);
  }
  const teams = game.teams?.(last);
  if (teams) {
    const stayed = everySeat(seats).filter((seat) => seat !== removed);
    const alike = stayed.every((one) =>
      stayed.every((other) => teams[one] !== teams[other] || scores[one] === scores[other]),
    );
    ensure(alike, `teammates must score alike, but ${json(teams)} score ${json(scores)}`);
  }
  if (game.scoring === "outcome") {
    const shared = teams !== undefined || Math.abs(total - seats / 2) < 1e-9;
    ensure(
      shared && scores.every((score) => score >= 0 && score <= 1),
      `the scores ${json(scores)} are not shares of seats beaten; use outcomeScores, and declare teams if seats win together`,
    );
  } else if (game.scoring === "payoff") {
    ensure(Math.abs(total) < 1e-9, `the pay-offs ${json(scores)} do not sum to 0`);
  }
  const outside = rangeFault(game, options, scores);
  ensure(!outside, outside ?? "");
}

function listedMovesAreAccepted(trace: Trace): void {
  const { game, seed } = trace;
  for (const { state, moves, where } of sampleSteps(trace, 12)) {
    for (const { seat } of moves) {
      const view = game.view(state, seat);
      const legal = game.legalMoves(view);
      ensure(new Set(legal).size === legal.length, `a move is listed twice ${where}`);
      for (const move of legal) {
        ensure(typeof move === "string", `the listed move ${json(move)} is not a string`);
        const parsed = game.parse(view, move);
        ensure(
          "move" in parsed && parsed.move === move,
          `"${move}" is listed for seat ${seat} ${where}, but parse gives ${json(parsed)}`,
        );
        const turn = moves.map((other) => (other.seat === seat ? { seat, move } : other));
        game.apply(copy(state), turn, seededChance(seed));
      }
      for (const junk of ["?", `${legal[0]} or ${legal.at(-1)}`, `not ${legal[0]}`]) {
        ensure("refusal" in game.parse(view, junk), `parse guesses a move from "${junk}" ${where}`);
      }
    }
  }
}

function stateIsJson({ game, options, seats, seed, turns }: Trace): void {
  const chance = seededChance(seed);
  let state = game.setup(options, seats, chance);
  for (const [index, moves] of turns.entries()) {
    const values = { state, view: game.view(state, at(moves, 0).seat) };
    for (const [name, value] of Object.entries(values)) {
      ensure(
        isDeepStrictEqual(copy(value), value),
        `the ${name} in step ${index + 1} changes when saved as JSON; avoid undefined, NaN, -0, Map, Set and classes`,
      );
    }
    if (game.toAct(state).length === 0) return;
    state = game.apply(copy(state), moves, chance);
  }
}

function neverMutates(trace: Trace): void {
  const { game, seed } = trace;
  for (const { state: original, moves, where } of sampleSteps(trace, 40)) {
    const state = copy(original);
    const { seat } = at(moves, 0);
    const calls = {
      view: () => game.text(game.view(state, seat)),
      legalMoves: () => game.legalMoves(game.view(state, seat)),
      apply: () => game.apply(state, moves, seededChance(seed)),
      remove: () => game.remove(state, [seat], seededChance(seed)),
    };
    for (const [name, call] of Object.entries(calls)) {
      call();
      ensure(
        json(state) === json(original),
        `${name} changes the state it is given ${where}; return a new one`,
      );
    }
  }
}

function repeats(trace: Trace): void {
  const { game, options, seats, seed, states, turns } = trace;
  let draws = 0;
  const chance: Chance = (stream) => {
    draws++;
    return seededChance(seed)(stream);
  };
  ensure(
    json(game.setup(options, seats, chance)) === json(states[0]),
    `setup gives two different states for one seed; ${USE_CHANCE}`,
  );
  for (const [index, moves] of turns.entries()) {
    const again = game.apply(copy(states[index]), moves, chance);
    ensure(
      json(again) === json(states[index + 1]),
      `apply gives two different states in step ${index + 1}; ${USE_CHANCE}`,
    );
  }
  ensure(game.chance || draws === 0, "the game draws by chance, but declares chance: false");
  repeatsWhenReloaded(trace);
}

/** A module that draws as it loads repeats within one process, and nowhere else. */
export function repeatsWhenReloaded({ game, options, seats, seed, states, turns }: Trace): void {
  const { reloaded } = game;
  if (!reloaded) return;
  const chance = seededChance(seed);
  const again = [reloaded.setup(options, seats, chance)];
  for (const moves of turns) again.push(reloaded.apply(again.at(-1), moves, chance));
  ensure(
    again.every((state, step) => json(state) === json(states[step])),
    `a second load of its module plays differently, so its logs would not replay; ${USE_CHANCE}`,
  );
}

/** A reopened stream repeats its draws. That may be meant, so it is not a failure. */
function reopenedStream({ game, options, seats, seed, states, turns }: Trace): string | undefined {
  const openedIn = new Map<string, number>();
  let reopened: string | undefined;
  const chanceIn =
    (step: number): Chance =>
    (stream) => {
      if (cached(openedIn, stream, () => step) !== step) reopened ??= stream;
      return seededChance(seed)(stream);
    };
  game.setup(options, seats, chanceIn(-1));
  for (const [step, moves] of turns.entries())
    game.apply(copy(states[step]), moves, chanceIn(step));
  if (reopened === undefined) return;
  return `chance(${json(reopened)}) is opened in several steps of a match, and gives the same draws each time. For new draws, put a count in the name.`;
}

function survivesRemoval(trace: Trace): void {
  const { game, seats, seed } = trace;
  const chance = seededChance(seed);
  const random = chance("removal");
  for (const { state, where } of sampleSteps(trace, 3)) {
    const seat = random.int(seats);
    const rest = playOut(trace, game.remove(copy(state), [seat], chance), chance, random);
    ensure(
      rest.turns.flat().every((move) => move.seat !== seat),
      `seat ${seat} is still to act after its removal ${where}`,
    );
    if (game.toAct(trace.states.at(-1)).length === 0) ends(rest, seat);
    const emptied = game.remove(copy(state), everySeat(seats), chance);
    ensure(
      game.toAct(emptied).length === 0,
      `the match goes on after every seat is removed ${where}`,
    );
    ensure(
      game.scores(emptied).every(Number.isFinite),
      `a score is not finite after every seat is removed ${where}`,
    );
  }
}

function botsPlayLegally(trace: Trace): void {
  const { game, seed } = trace;
  // The levels are many and alike, so one is tried at each moment.
  const levels = levelNames(game);
  const others = Object.keys(game.bots).filter((name) => !levels.includes(name));
  const random = seededChance(seed)(`levels of ${trace.seats}`);
  for (const { state, moves, where } of sampleSteps(trace, 2)) {
    const { seat } = at(moves, 0);
    const view = game.view(state, seat);
    for (const name of [...others, ...sample(random, levels, Math.min(1, levels.length))]) {
      const choose = () =>
        seatBot(game, name, seed, seat)(1, { view, legal: game.legalMoves(view) });
      const { move } = choose();
      ensure(
        "move" in game.parse(view, move),
        `bot:${name} plays "${move}" ${where}, which is refused`,
      );
      ensure(choose().move === move, `bot:${name} plays two different moves for one seed ${where}`);
    }
  }
}

const SVG_DOCUMENT =
  /^\s*(<\?xml[^>]*>\s*)?<svg\s[^>]*xmlns=["']http:\/\/www\.w3\.org\/2000\/svg["']/;

const readerName = (reader: number | null) => (reader === null ? "a spectator" : `seat ${reader}`);

function isValidText(text: unknown): boolean {
  return typeof text === "string" && text.trim() !== "" && !/undefined|NaN|\[object /.test(text);
}

function hasText({ game, options, seats, states }: Trace): void {
  ensure(game.rules(options, seats).trim() !== "", "the rules text is empty");
  for (const state of [states[0], states[states.length >> 1], states.at(-1)]) {
    for (const reader of [null, ...everySeat(seats)]) {
      const view = game.view(state, reader);
      const text = game.text(view);
      ensure(isValidText(text), `the text for ${readerName(reader)} reads ${json(text)}`);
      if (!game.draw) continue;
      const picture = game.draw(view);
      ensure(
        isValidText(picture) && SVG_DOCUMENT.test(picture),
        `draw must give one <svg xmlns="http://www.w3.org/2000/svg"> element, with no undefined or NaN in it, but for ${readerName(reader)} it gives ${json(picture)?.slice(0, 200)}`,
      );
    }
  }
}

function talkIsValid(trace: Trace): void {
  const { game, seats, states } = trace;
  const limit = game.talk?.limit ?? 1;
  ensure(
    Number.isInteger(limit) && limit >= 1 && limit <= MAX_SAY_LIMIT,
    `talk.limit is ${limit}, not a whole number from 1 to ${MAX_SAY_LIMIT}`,
  );
  for (const { state, moves, where } of game.talk?.audience ? sampleSteps(trace, 40) : []) {
    for (const { seat } of moves) {
      const audience = game.talk?.audience?.(state, seat);
      ensure(
        audience === "all" || audience === "nobody" || (audience === "team" && !!game.teams),
        `talk.audience gives ${json(audience)} ${where}; give "all", "nobody" or, with teams, "team"`,
      );
    }
  }
  for (const reader of game.narrate ? [null, ...everySeat(seats)] : []) {
    const views = states.slice(0, 100).map((state) => game.view(state, reader));
    for (let step = 1; step < views.length; step++) {
      const told = game.narrate?.(views[step - 1], views[step]);
      ensure(
        Array.isArray(told) && told.every((line) => isValidText(line?.text)),
        `narrate gives ${json(told)} for ${readerName(reader)} in step ${step}, not a list of { seat, text }`,
      );
    }
  }
}

interface Requirement {
  name: string;
  ofEach(trace: Trace): void;
  ofAll?(traces: readonly Trace[]): void;
  /** What is allowed, but probably a mistake. */
  noteOn?(trace: Trace): string | undefined;
}

export const REQUIREMENTS: readonly Requirement[] = [
  { name: "every match ends with sound scores", ofEach: ends },
  { name: "each listed move is accepted, and none is guessed", ofEach: listedMovesAreAccepted },
  { name: "states and views survive JSON", ofEach: stateIsJson },
  { name: "the state is never mutated", ofEach: neverMutates },
  { name: "one seed gives one match", ofEach: repeats, noteOn: reopenedStream },
  {
    name: "no view depends on what its seat may not know",
    ofEach: keepsSecrets,
    ofAll: declaresSecrets,
  },
  { name: "the other seats play on after a removal", ofEach: survivesRemoval },
  { name: "bots play legal moves and repeat", ofEach: botsPlayLegally },
  { name: "rules and views have text", ofEach: hasText },
  { name: "talk and narration are well formed", ofEach: talkIsValid },
];
