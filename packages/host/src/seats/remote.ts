import type { Driver } from "./driver.ts";

export const driver: Driver = {
  check: (agent, { remote }) => remote.check(agent),
  play: ({ agent, match, seat }, { remote }) => remote.seat(agent, match, seat),
};
