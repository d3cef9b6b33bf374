export { queueWorkers, runWorker } from "./on-demand.ts";
