import { useLayoutEffect, useState } from "preact/hooks";
import type { Replay } from "../data.ts";
import type { Route } from "../route.ts";
import { Name, type Roster } from "./roster.tsx";
import type { Viewpoint } from "./viewpoint.ts";

interface Views {
  viewpoint: Viewpoint;
  options: Viewpoint[];
  /** What a link calls the viewpoint. The first needs no name. */
  inRoute?: string;
  choose(viewpoint: Viewpoint): void;
  next(): void;
}

function nameOf(viewpoint: Viewpoint): string {
  return String(viewpoint ?? "spectator");
}

export function useViewpoint({ readers }: Replay, route: Route): Views {
  const options: Viewpoint[] = readers.length > 1 ? ["everything", ...readers] : readers;
  const [chosen, setChosen] = useState(route.view);
  useLayoutEffect(() => setChosen(route.view), [route]);
  const index = Math.max(0, options.map(nameOf).indexOf(chosen ?? ""));
  const choose = (viewpoint: Viewpoint) => setChosen(nameOf(viewpoint));
  return {
    viewpoint: options[index] ?? null,
    options,
    inRoute: index > 0 ? chosen : undefined,
    choose,
    next: () => choose(options[(index + 1) % options.length] ?? null),
  };
}

export function ViewSwitch({ roster, views }: { roster: Roster; views: Views }) {
  const { viewpoint, options, choose } = views;
  if (options.length < 2) return null;
  return (
    <div class="switch views" role="radiogroup" aria-label="Whose view">
      {options.map((option) => (
        <label key={nameOf(option)}>
          <input
            type="radio"
            name="view"
            checked={option === viewpoint}
            onChange={() => choose(option)}
          />
          {typeof option === "number" && <Name roster={roster} seat={option} />}
          {option === null && "Spectator"}
          {option === "everything" && "Everything"}
        </label>
      ))}
    </div>
  );
}
