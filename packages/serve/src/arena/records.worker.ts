import { serveTasks } from "@tiltyard/host";
import { RECORD_TASKS } from "./record-tasks.ts";

await serveTasks(RECORD_TASKS);
