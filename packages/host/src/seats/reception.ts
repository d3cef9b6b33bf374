// Former names, until their last callers use `openResources` and `ScheduledMatchmaker`.
import type { Purse } from "../money/budget.ts";
import { type HostOptions, openResources, type Resources } from "./resources.ts";

export { ScheduledMatchmaker as Reception } from "./scheduled-matchmaker.ts";
export type HostingOptions = HostOptions & { budget: Purse };
/** @deprecated Use Resources. */
export type Hosting = Resources;
/** @deprecated Use openResources(options, budget). */
export const Hosting = new Proxy(Object, {
  construct: (_, [options]) => openResources(options, options.budget),
}) as unknown as new (
  options: HostingOptions,
) => Resources;
