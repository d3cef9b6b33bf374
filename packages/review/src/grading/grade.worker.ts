import { serveTasks } from "@tiltyard/host";
import { gradeTasks } from "./match-grades.ts";

await serveTasks(gradeTasks());
