import type { Grade } from "@tiltyard/engine";
import { estimatedGrade } from "../common/grade.ts";
import { sum } from "../common/numbers.ts";
import { loadoutMove, skillsIn } from "./moves.ts";
import { LOADOUT_SIZE, SKILLS, type Skill } from "./skills.ts";

/** What holding a skill adds to a crab's score. `docs/methods/clash.md` says how it was fitted. */
const WORTH: Record<Skill, number> = {
  dash: -0.03,
  leap: -0.01,
  jet: 0.01,
  hook: 0.05,
  net: -0.03,
  crush: 0.05,
  sting: 0,
  leech: -0.01,
  quake: -0.03,
  ink: 0.01,
  spikes: 0.04,
  molt: -0.06,
};

const BEST = loadoutMove(
  SKILLS.toSorted((one, other) => WORTH[other] - WORTH[one]).slice(0, LOADOUT_SIZE),
);

/** A skill's worth depends on the style of play, so no loadout is called a blunder. */
export function gradeLoadout(move: string): Grade {
  const worth = (loadout: string) => sum(skillsIn(loadout.split(" ")), (skill) => WORTH[skill]);
  return estimatedGrade(move, [BEST], worth, Infinity);
}
