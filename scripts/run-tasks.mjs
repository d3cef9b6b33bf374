// Usage: run-tasks.mjs ARGUMENTS, where they are those of `turbo run`.
import { installTools, turbo } from "./turbo.mjs";

installTools();
turbo(["--continue", "--log-prefix=none", ...process.argv.slice(2)]);
