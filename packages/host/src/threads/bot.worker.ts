import { BOT_TASKS } from "./bot-tasks.ts";
import { serveTasks } from "./serve-tasks.ts";

await serveTasks(BOT_TASKS);
