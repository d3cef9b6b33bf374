// What a page needs to offer a person their moves. It is made from the seat's view alone.
import { at } from "@tiltyard/engine";
import { CELLS, ringOf } from "./beach.ts";
import { hindrance, legalActions } from "./moves.ts";
import { fight, toAct } from "./rules.ts";
import { BASICS, EFFECTS, SKILLS, TIDE_DAMAGE, type Verb } from "./skills.ts";
import type { View } from "./state.ts";

/** What a move does if the other crabs stay where they are. */
interface Preview {
  move: string;
  verb: Verb;
  direction?: string;
  /** How many cells away, in its direction, the move is aimed. */
  reach: number;
  lands: number;
  hits: number[];
  /** What the water will cost there at the end of this turn. */
  tideDamage: number;
}

export interface Guide {
  /** The skills to choose from or, in the fight, the crab's own actions. */
  actions: { verb: Verb; cost: number; hindrance?: string }[];
  previews: Preview[];
  /** The cells that flood when this turn ends. */
  flooding: number[];
}

function previews(view: View, seat: number): Preview[] {
  return legalActions(view, seat).map(({ move, verb, effect }) => {
    const moves = toAct(view).map((one) => ({ seat: one, move: one === seat ? move : "guard" }));
    const { crabs, events } = fight(view, moves, () => false);
    const lands = at(crabs, seat).cell;
    return {
      move,
      verb,
      direction: move.split(" ")[1],
      reach: effect.jumps ? effect.travel : 1,
      lands,
      hits: events.flatMap((event) => (event.type === "strike" ? event.cells : [])),
      tideDamage: ringOf(lands) < view.flooded ? TIDE_DAMAGE : 0,
    };
  });
}

export function guide(view: View, seat: number): Guide {
  const priced = (verb: Verb) => ({ verb, cost: EFFECTS[verb].cost });
  if (view.turn === 1) return { actions: SKILLS.map(priced), previews: [], flooding: [] };
  const crab = at(view.crabs, seat);
  const rising = view.nextFlood === view.turn + 1;
  return {
    actions: [...BASICS, ...crab.skills].map((verb) => ({
      ...priced(verb),
      hindrance: hindrance(crab, verb, view.turn),
    })),
    previews: previews(view, seat),
    flooding: rising ? CELLS.filter((cell) => ringOf(cell) === view.flooded) : [],
  };
}
