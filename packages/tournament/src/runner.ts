export type { Outcome, Stopped } from "./executors/executor.ts";
