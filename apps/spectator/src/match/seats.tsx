import { useMemo } from "preact/hooks";
import { drawingOf } from "../boards/drawings.ts";
import type { Act, Replay } from "../data.ts";
import { dotted, figure, plural, signed } from "../format.ts";
import { total } from "../lists.ts";
import { Name } from "./roster.tsx";
import { describeUsage, refusalsIn } from "./usage.ts";
import { reveals, type Showing, visibleFrom } from "./viewpoint.ts";

/** For each seat, who it is and what it used over the whole match. */
function describeSeats({ frames, agents, readers, record }: Replay): string[] {
  const bySeat = agents.map((): Act[] => []);
  for (const { acts } of [...frames, { acts: record?.unresolved ?? [] }]) {
    for (const act of acts) bySeat[act.seat]?.push(act);
  }
  return agents.map(({ name, label, spec }, seat) => {
    const acts = bySeat[seat] ?? [];
    const usage = dotted(describeUsage(acts));
    const blunders = acts.filter(({ grade }) => grade?.blunder).length;
    const refused = total(acts.map(refusalsIn));
    return dotted([
      readers.length === 1 && readers[0] === seat && "your seat",
      name !== label && name,
      spec && !name.startsWith(spec) && spec,
      usage && `used ${usage}`,
      refused > 0 && `${refused} refused`,
      blunders > 0 && plural(blunders, "blunder"),
    ]);
  });
}

export function Seats({ replay, roster, snapshot, viewpoint }: Showing) {
  const { frame } = snapshot;
  const { view, own } = visibleFrom(snapshot, viewpoint);
  const Panel = drawingOf(replay.game)?.Panel;
  const details = useMemo(() => describeSeats(replay), [replay]);
  const result = frame === replay.frames.length - 1 ? replay.result : undefined;
  const { roles } = replay.result ?? {};
  // With roles, even who acts can be a secret.
  const toAct = (replay.frames[frame]?.toAct ?? []).filter(
    (seat) => !roles || reveals(viewpoint, seat),
  );
  const score = replay.scoring === "payoff" ? signed : figure;
  return (
    <ul class="seats" aria-label="Seats">
      {details.map((detail, seat) => (
        <li key={seat} style={{ "--seat": roster.colours[seat] }}>
          <Name roster={roster} seat={seat} />
          {result ? (
            <span class={result.winners.includes(seat) ? "score won" : "score"}>
              {result.winners.includes(seat) && <span aria-hidden="true">★ </span>}
              {score(result.scores[seat] ?? 0)}
            </span>
          ) : (
            toAct.includes(seat) &&
            toAct.length < details.length && (
              <span class="acting" role="img" aria-label="to move" title="To move" />
            )
          )}
          {Panel && (
            <Panel
              view={own(seat, snapshot.scene) ?? view}
              seat={seat}
              glossary={replay.glossary}
            />
          )}
          {roles && (result || reveals(viewpoint, seat)) && (
            <small class="role">{roles[seat]}</small>
          )}
          {detail && <small>{detail}</small>}
        </li>
      ))}
    </ul>
  );
}
