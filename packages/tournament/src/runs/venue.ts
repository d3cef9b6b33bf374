export { type Executor as Venue, INTERRUPTED, stoppedBy } from "../executors/executor.ts";
