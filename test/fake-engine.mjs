// A UCI engine for tests. It gives its arguments as best moves in turn, and then fails.
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const script = process.argv.slice(2);
writeFileSync("engine.json", JSON.stringify({ pid: process.pid, env: Object.keys(process.env) }));

if (script[0] === "slow") await sleep(1000 * Number(script.splice(0, 2)[1]));

for await (const line of createInterface({ input: process.stdin })) {
  if (line === "uci") console.log("id name Fake\r\nuciok\r");
  if (line === "isready") console.log("readyok");
  if (!line.startsWith("go ")) continue;
  const next = script.shift();
  if (next === undefined) process.exit(3);
  if (next === "hang") setInterval(() => {}, 1000);
  else if (next === "flood") process.stdout.write("x".repeat(17 * 2 ** 20));
  else console.log(`bestmove ${next}`);
}
