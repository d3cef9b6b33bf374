import { expect, test } from "vitest";
import { caption } from "./caption.ts";

test("names the agents, and shows the tie-break of crabs that fall together", () => {
  const view = {
    narration: "Red pinches Blue for 3 and falls; Blue falls.",
    crabs: [
      { name: "Red", health: -2 },
      { name: "Blue", health: 0 },
    ],
    events: [0, 1].map((seat) => ({ type: "out", seat, forfeit: false })),
  };
  expect(caption(view, ["Blue Steel", "ada"])).toBe(
    "Blue Steel pinches ada for 3 and falls; ada falls. Tie-break on health: ada 0, Blue Steel -2.",
  );
});
