import type { BargainView } from "@tiltyard/games";
import { range, total } from "../lists.ts";
import { type GameControls, Options, Play } from "./parts.tsx";

const ITEMS = ["Books", "Hats", "Balls"];

export const bargain: GameControls<BargainView> = {
  introduction: [
    "Agree on how to split the items. You score what your share is worth to you.",
    "Your partner values them differently, and neither sees the other's values.",
    "If one of you walks away, or the moves run out, both get nothing.",
  ],
  Controls({ view: { pool, values, offers }, seat, turn }) {
    const own = values[seat] ?? [];
    const worth = (share: readonly number[]) =>
      total(share.map((count, kind) => count * (own[kind] ?? 0)));
    const kept = turn.draft ? turn.draft.split(" ").map(Number) : [...pool];
    const offered = pool.map((all, kind) => all - (offers.at(-1)?.[kind] ?? 0));
    const mayOffer = turn.legal.some((move) => move.startsWith("keep"));
    return (
      <>
        {mayOffer &&
          pool.map((all, kind) => (
            <Options
              key={kind}
              label={`${ITEMS[kind]} to keep, worth ${own[kind]} each to you`}
              options={range(all + 1).map(String)}
              chosen={String(kept[kind])}
              choose={(count) => turn.setDraft(kept.with(kind, Number(count)).join(" "))}
            />
          ))}
        {mayOffer && (
          <Play primary turn={turn} move={`keep ${kept.join(" ")}`}>
            Offer to keep these, worth {worth(kept)}
          </Play>
        )}
        <div class="row">
          {turn.legal.includes("accept") && (
            <Play primary={!mayOffer} turn={turn} move="accept">
              Accept, and get {worth(offered)}
            </Play>
          )}
          <Play turn={turn} move="walk">
            Walk away
          </Play>
        </div>
      </>
    );
  },
};
