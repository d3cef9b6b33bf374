export { Lineup } from "../executors/lineup.ts";
