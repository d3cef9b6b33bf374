export { runWorker } from "./on-demand.ts";
