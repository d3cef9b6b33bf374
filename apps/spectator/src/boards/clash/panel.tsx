import type { ClashView } from "@tiltyard/games";
import { range } from "../../lists.ts";
import type { PanelProps } from "../common/board.ts";

const LOADOUT = 3;
const STATUSES = ["poisoned", "snared", "dazed"] as const;

function Meter({ name, value, most }: { name: string; value: number; most: number }) {
  return (
    <div class={`meter ${name}`}>
      <span>{name}</span>
      <span class="pips">
        {range(most).map((index) => (
          <i key={index} class={index < value ? "full" : undefined} />
        ))}
      </span>
      <b>{value}</b>
    </div>
  );
}

export function Panel({ view, seat }: PanelProps<ClashView>) {
  const crab = view.crabs[seat];
  if (!crab) return null;
  const health = crab.out === null ? Math.max(0, crab.health) : 0;
  return (
    <div class="crab-panel">
      <Meter name="health" value={health} most={view.maxHealth} />
      <Meter name="energy" value={crab.energy} most={view.maxEnergy} />
      <p class="skills">
        {range(LOADOUT).map((index) => {
          const skill = crab.skills[index];
          const wait = skill ? (crab.ready[skill] ?? 0) - view.turn : 0;
          return (
            <span key={index} class={skill && wait <= 0 ? "skill" : "skill spent"}>
              {skill ?? "?"}
              {wait > 0 && <sup title="Turns until it is ready">{wait}</sup>}
            </span>
          );
        })}
        {STATUSES.map((status) => crab[status] > 0 && <em key={status}>{status}</em>)}
      </p>
    </div>
  );
}
