import type { ClashView } from "@tiltyard/games";
import { range } from "../../lists.ts";
import type { PanelProps } from "../common/board.ts";
import { Hint } from "../common/hint.tsx";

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

export function Panel({ view, seat, glossary }: PanelProps<ClashView>) {
  const crab = view.crabs[seat];
  if (!crab) return null;
  return (
    <div class="crab-panel">
      <Meter name="health" value={crab.health} most={view.maxHealth} />
      <Meter name="energy" value={crab.energy} most={view.maxEnergy} />
      <p class="skills">
        {range(LOADOUT).map((index) => {
          const skill = crab.skills[index];
          const wait = skill ? (crab.ready[skill] ?? 0) - view.turn : 0;
          return (
            <Hint
              key={index}
              text={skill ? glossary?.[skill] : "A secret until it is used."}
              class={skill && wait <= 0 ? "skill" : "skill spent"}
            >
              {skill ?? "?"}
              {wait > 0 && <sup title="Turns until it is ready">{wait}</sup>}
            </Hint>
          );
        })}
        {STATUSES.filter((status) => crab[status] > 0).map((status) => (
          <Hint key={status} text={glossary?.[status]}>
            <em>{status}</em>
          </Hint>
        ))}
      </p>
    </div>
  );
}
