import type { Driver } from "./driver.ts";
import { Reception } from "./reception.ts";

export const driver: Driver = {
  check: (agent, hosting) => hosting.service(Reception).check(agent),
  play: (place) => place.hosting.service(Reception).seat(place),
};
