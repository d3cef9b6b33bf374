import { at } from "./at.ts";
import { pick, type Random } from "./chance.ts";
import type { Bot, Game, SeatMove } from "./game.ts";

export type Rules<State, View> = Pick<
  Game<State, View>,
  "toAct" | "view" | "legalMoves" | "apply" | "scores" | "imagine"
>;

/** One seat's move at a node, and its results so far. */
interface Arm {
  seat: number;
  move: string;
  visits: number;
  /** How often the move was legal when its node was reached. */
  offered: number;
  total: number;
}

interface Node {
  arms: Map<string, Arm>;
  children: Map<string, Node>;
}

/** A playout that runs longer than this is dropped, so that an endless game cannot hang a bot. */
const LONGEST_PLAYOUT = 2000;

/** How much a seldom tried move is favoured, as a share of the range of the scores seen so far. */
const EXPLORATION = 0.7;

function newNode(): Node {
  return { arms: new Map(), children: new Map() };
}

/** The node that a turn leads to. A new one is added for later playouts, and this one leaves the tree. */
function descend(node: Node, moves: readonly SeatMove[]): Node | undefined {
  const key = moves.map(({ move }) => move).join("\n");
  const child = node.children.get(key);
  if (!child) node.children.set(key, newNode());
  return child;
}

function chooseArm(
  node: Node,
  seat: number,
  legal: readonly string[],
  spread: number,
  random: Random,
): Arm {
  const arms = legal.map((move) => {
    const key = `${seat} ${move}`;
    const arm = node.arms.get(key) ?? { seat, move, visits: 0, offered: 0, total: 0 };
    node.arms.set(key, arm);
    arm.offered++;
    return arm;
  });
  const untried = arms.filter((arm) => arm.visits === 0);
  if (untried.length > 0) return pick(random, untried);
  const bound = (arm: Arm) =>
    arm.total / arm.visits + spread * Math.sqrt(Math.log(arm.offered) / arm.visits);
  return arms.reduce((best, arm) => (bound(arm) > bound(best) ? arm : best));
}

/** Plays from a state to the end: by the tree as far as it has grown, and then at random. */
function playOut<State, View>(
  rules: Rules<State, View>,
  start: State,
  root: Node,
  spread: number,
  random: Random,
): { path: Arm[]; turns: number; scores: number[] | null } {
  const path: Arm[] = [];
  let node: Node | undefined = root;
  let state = start;
  for (let turns = 0; ; turns++) {
    const seats = rules.toAct(state);
    if (seats.length === 0) return { path, turns, scores: rules.scores(state) };
    if (turns === LONGEST_PLAYOUT) return { path, turns, scores: null };
    const moves: SeatMove[] = [];
    for (const seat of seats) {
      const legal = rules.legalMoves(rules.view(state, seat));
      const arm = node && chooseArm(node, seat, legal, spread, random);
      if (arm) path.push(arm);
      moves.push({ seat, move: arm?.move ?? pick(random, legal) });
    }
    node &&= descend(node, moves);
    state = rules.apply(state, moves, () => random);
  }
}

/** A bot is not told its seat. It is the one to act that has this view. */
function seatOf<State, View>(rules: Rules<State, View>, view: View, random: Random) {
  const own = JSON.stringify(view);
  const state = rules.imagine(view, random);
  const acting = rules.toAct(state);
  return acting.find((seat) => JSON.stringify(rules.view(state, seat)) === own) ?? acting[0];
}

/**
 * Monte Carlo tree search for any game. Each playout starts from a freshly imagined state, and
 * seats that move together choose apart. `work` counts moves applied, so the bot repeats exactly.
 */
export function searchBot<State, View>(rules: Rules<State, View>, work: number): Bot<View> {
  return ({ view, legal, random }) => {
    if (legal.length === 1) return at(legal, 0);
    const me = seatOf(rules, view, random);
    const root = newNode();
    let [low, high] = [Infinity, -Infinity];
    for (let done = 0; done < work; ) {
      const spread = Math.max(0, high - low) * EXPLORATION;
      const start = rules.imagine(view, random);
      const { path, turns, scores } = playOut(rules, start, root, spread, random);
      done += turns + 1;
      if (!scores) continue;
      [low, high] = [Math.min(low, ...scores), Math.max(high, ...scores)];
      for (const arm of path) {
        arm.visits++;
        arm.total += at(scores, arm.seat);
      }
    }
    const merit = (move: string) => root.arms.get(`${me} ${move}`) ?? { visits: 0, total: 0 };
    return legal.reduce((best, move) => {
      const [one, other] = [merit(move), merit(best)];
      return (one.visits - other.visits || one.total - other.total) > 0 ? move : best;
    });
  };
}
