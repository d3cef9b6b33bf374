import { playSeat } from "@tiltyard/agents";
import { InputError } from "@tiltyard/engine";
import { withSeatClient } from "./client.ts";
import type { Driver } from "./driver.ts";

/** A person is not on the clock. */
export const driver: Driver = {
  check(_agent, { human }) {
    if (!human) throw new InputError("A human can take a seat only in a single match.");
  },
  async play(place, { human }) {
    if (human) await withSeatClient(place, "text", (client) => playSeat(client, human));
  },
};
