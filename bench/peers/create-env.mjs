// Tiltyard's side of libraries.py: random self-play through the built `createEnv`, in the game named.
import { createInterface } from "node:readline";
import { createEnv } from "../../dist/index.js";

/** Long enough for the code to be compiled. */
const WARM_UP_SECONDS = 2;
const BURST_SECONDS = 0.4;

const env = await createEnv({ game: process.argv[2], opponent: "self" });

let seed = 0;

function play() {
  let moves = 0;
  for (let step = env.reset({ seed: seed++ }); !step.done; moves++) {
    const { prompt, legal_moves } = step.observation;
    // V8 joins the parts of a string only when it is read.
    Buffer.byteLength(prompt);
    step = env.step(legal_moves[Math.floor(Math.random() * legal_moves.length)]);
  }
  return moves;
}

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function movesPerSecond(seconds) {
  const start = cpuSeconds();
  let moves = 0;
  while (cpuSeconds() - start < seconds) {
    // Reading the clock is a system call, so it is not done after every game.
    for (const until = moves + 1000; moves < until; ) moves += play();
  }
  return moves / (cpuSeconds() - start);
}

movesPerSecond(WARM_UP_SECONDS);
for await (const _ of createInterface({ input: process.stdin })) {
  console.log(movesPerSecond(BURST_SECONDS));
}
