import { join } from "node:path";
import type { Adapter } from "@tiltyard/agents";
import { LiveMatch } from "@tiltyard/arena";
import { type AnyGame, at, pick, seededChance } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { LogFile, noLog } from "@tiltyard/store";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { playMatch } from "../packages/host/src/match/match.ts";
import { newTerms } from "../packages/host/src/match/terms.ts";
import { Budget } from "../packages/host/src/money/budget.ts";
import { playAdapter } from "../packages/host/src/seats/model.ts";
import { openResources } from "../packages/host/src/seats/resources.ts";
import { parseAgent } from "../packages/host/src/specs/agent.ts";
import { loadGame } from "../packages/host/src/specs/games.ts";
import { spawnFakeProvider } from "../test/fake-provider.ts";
import { type Bench, inScratch, type Row } from "./measure.ts";

type Conversation = Parameters<Adapter["complete"]>[0];

interface Trial {
  query?: string;
  options?: Record<string, unknown>;
  log?: string;
  onCall?(conversation: Conversation): void;
}

/** Plays a match in which every seat is a model that answers at once, and counts its moves. */
async function playInstant(game: AnyGame, seed: string, trial: Trial): Promise<number> {
  const agent = parseAgent(`ollama:instant?${trial.query ?? ""}`);
  const agents = Array.from({ length: game.seats.min }, () => agent);
  const terms = newTerms(game, agents, { seed, options: trial.options });
  const match = LiveMatch.start(game, terms, () => (trial.log ? LogFile.create(trial.log) : noLog));
  const resources = openResources({}, new Budget(0));
  const random = seededChance(seed)("instant model");
  const { signal } = new AbortController();
  const seats = agents.map((_, seat) =>
    playAdapter({ agent, match, seat, signal }, resources, {
      async complete(conversation, _signal, heard) {
        trial.onCall?.(conversation);
        heard();
        const move = pick(random, match.referee.seatView(seat).legal);
        const calls = [{ id: "a", name: "make_move", arguments: JSON.stringify({ move }) }];
        const { system, prompt, history } = conversation;
        const input = (system.length + prompt.length) / 2 + 400 * history.length;
        return { reply: { text: "", calls }, tokens: { input, output: 20 } };
      },
      models: async () => [],
    }),
  );
  await Promise.all(seats);
  match.sink.close();
  return match.lines.filter(({ type }) => type === "move").length;
}

/** Milliseconds of this process's CPU for each move, after a warm-up of the same length. */
async function cpuAMove(moves: number, play: (seed: string) => Promise<number>): Promise<number> {
  let seed = 0;
  const measure = async () => {
    const start = process.cpuUsage();
    let made = 0;
    while (made < moves) made += await play(String(seed++));
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000 / made;
  };
  await measure();
  return measure();
}

async function overhead(folder: string): Promise<Row[]> {
  const trials: [name: string, label: string, Trial][] = [
    ["connect4", "Connect Four", {}],
    ["clash", "clash", {}],
    ["chess", "chess, about 15 times as many moves, memory=match", { query: "memory=match" }],
  ];
  const rows: Row[] = [];
  for (const [name, label, trial] of trials) {
    const game = await loadGame(name);
    const value = await cpuAMove(3000, (seed) =>
      playInstant(game, seed, { ...trial, log: join(folder, `${name}-${seed}.jsonl`) }),
    );
    const feature = "Engine, MCP and loop around an instant model";
    rows.push({ feature, through: `${label}, logged`, value, unit: "ms a move", atMost: 1 });
  }
  return rows;
}

async function adapters(): Promise<Row[]> {
  const fake = await spawnFakeProvider();
  Object.assign(process.env, fake.env);
  const rows: Row[] = [];
  for (const spec of ["anthropic:claude-haiku-5-5", "openai:gpt-6-luna", "ollama:llama"]) {
    const value = await cpuAMove(400, async () => {
      const report = await playMatch({ game: "connect4", agents: [spec, spec], out: null });
      if (!report.result) throw new Error(report.stopped?.message);
      return report.moves.length;
    });
    const through = `${spec.split(":")[0]}: over HTTP, Connect Four`;
    rows.push({ feature: "A model call, adapter included", through, value, unit: "ms a move" });
  }
  await fake.close();
  return rows;
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** For each of some matches, the o200k tokens of each prompt, the tool's schema included. */
async function promptSizes(game: AnyGame): Promise<number[][]> {
  const matches: number[][] = [];
  for (let seed = 0; seed < 10; seed++) {
    const sizes: number[] = [];
    const onCall = ({ system, tool, prompt }: Conversation) =>
      sizes.push(countTokens(`${system}\n${JSON.stringify(tool)}\n${prompt}`));
    await playInstant(game, String(seed), { onCall });
    matches.push(sizes);
  }
  return matches;
}

async function prompts(game: AnyGame): Promise<Row[]> {
  const matches = await promptSizes(game);
  const row = (through: string, value: number, atMost?: number): Row => ({
    feature: `Prompt of ${game.name}`,
    through,
    value,
    unit: "tokens",
    atMost,
  });
  const rows = [
    row("first move", mean(matches.map((sizes) => at(sizes, 0)))),
    row("last move", mean(matches.map((sizes) => at(sizes, sizes.length - 1)))),
  ];
  if (game.name === "connect4") rows.push(row("mean of all moves", mean(matches.flat()), 400));
  if (game.name === "chess") {
    const games = matches.filter(({ length }) => length >= 80).map((sizes) => sizes.slice(0, 80));
    rows.push(row("80 plies, both seats, in all", mean(games.flat()) * 80, 32_000));
  }
  return rows;
}

const bench: Bench = async () => {
  const rows = [...(await inScratch(overhead)), ...(await adapters())];
  for (const game of builtInGames) rows.push(...(await prompts(game)));
  return rows;
};

export default bench;
