// Records the golden match of each game named, or of every game: `npx tsx test/record-golden.ts`.
// Seat 0 is the fake provider, so that `verify --rerun` holds the prompts still too.
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { builtInGames } from "@tiltyard/games";
import { playMatch } from "@tiltyard/host";
import { startFakeProvider } from "./fake-provider.ts";

const wanted = process.argv.slice(2);
const models = ["anthropic:claude-haiku-5-5", "openai:gpt-6-luna", "ollama:fake?constrain=true"];
const fake = await startFakeProvider();
Object.assign(process.env, fake.env);

for (const [index, game] of builtInGames.entries()) {
  if (wanted.length > 0 && !wanted.includes(game.name)) continue;
  const out = fileURLToPath(new URL(`golden/${game.name}.jsonl`, import.meta.url));
  const agents = [`fake-model=${models[index % models.length]}`, "bot:search", "bot:greedy"];
  rmSync(out, { force: true });
  const { moves } = await playMatch({
    game,
    agents: agents.slice(0, game.seats.max),
    seed: "golden",
    out,
  });
  console.log(`${game.name}: ${moves.length} moves`);
}
await fake.close();
