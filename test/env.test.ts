import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { verifyLog } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { loadGame } from "@tiltyard/host";
import { examplesOf } from "@tiltyard/review";
import { createEnv, serveEnv } from "@tiltyard/serve";
import { readLog } from "@tiltyard/store";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { scratch } from "./cli.ts";
import { fakeProvider, play } from "./model-match.ts";

function finish(env, first, choose = ({ legal_moves }) => legal_moves.at(-1)) {
  let step = first;
  while (!step.done) step = env.step(choose(step.observation));
  return step;
}

const call = (input) => ({ function: { name: "make_move", arguments: input } });

/** Prose, a blank, an illegal move and a remark, each followed by sound moves. */
function replyAt(number, mode, move) {
  const sound = (move, say) =>
    mode === "tool"
      ? { tool_calls: [call({ move, say })], fake: { move, say } }
      : { reply: `Hm.\n${say ? `Say: ${say}\n` : ""}Move: ${move}` };
  const odd = [{ reply: "I would rather not." }, { reply: " " }, sound(move, "Hello"), sound("zz")];
  const { fake, ...action } = odd[number - 1] ?? sound(move);
  return { action, fake: fake ?? { text: action.reply } };
}

describe.each(["text", "tool"])("with reply=%s", (reply) => {
  test.each(builtInGames)("an observation of $name is what a model is sent", async (game) => {
    const options = ["holdem", "leduc"].includes(game.name) ? { hands: 2 } : {};
    const env = await createEnv({ game, options, opponent: "bot:random", reply });
    const turns = [];
    let step = env.reset({ seed: "7", seat: 1 });
    while (!step.done) {
      const { observation } = step;
      const move = turns.length < 8 ? observation.legal_moves[0] : "zz";
      const { action, fake } = replyAt(turns.length + 1, reply, move);
      turns.push({ observation, fake });
      step = env.step(action);
    }

    const fake = await fakeProvider(turns.map(({ fake }) => fake));
    const agents = Array(game.seats.min).fill("bot:random");
    agents[1] = `ollama:small?reply=${reply}`;
    const match = await play(agents, { game, options, seed: "7" });
    const sent = fake.seen.map(({ body }) => ({
      texts: body.messages.filter(({ role }) => role !== "assistant").map(({ content }) => content),
      tool: body.tools?.[0].function,
    }));
    expect(sent).toEqual(
      turns.map(({ observation: { system_prompt, history, prompt, tool } }) => ({
        texts: [system_prompt, ...history.map(({ prompt }) => prompt), prompt],
        tool,
      })),
    );
    expect(step.result).toEqual(match.result);
  });
});

test.each(builtInGames)("in $name, rewards are within 0 to 1, and a forfeit is 0", async (game) => {
  const env = await createEnv({ game, opponent: "bot:random" });
  const first = env.reset({ seed: 1 });
  const quitter = env.clone();
  const { rewards } = finish(env, first, ({ legal_moves }) => legal_moves[0]);
  expect(rewards.filter((reward) => !(reward >= 0 && reward <= 1))).toEqual([]);
  expect(Math.max(...rewards)).toBeGreaterThan(0);
  expect(finish(quitter, first, () => "zz")).toMatchObject({ reward: 0 });
});

test("a clone has the same luck and refusals, is independent, and gets its own log", async () => {
  const logs = join(scratch(), "episodes");
  const env = await createEnv({ game: "holdem", seats: 3, options: { hands: 3 }, logs });
  env.reset({ seed: "a", seat: [0, 2] });
  const refused = env.step("zz");
  const copy = env.clone();
  const last = finish(env, refused);
  expect(copy.observe(copy.toAct[0])).toEqual(refused.observation);
  expect(finish(copy, refused)).toEqual(last);
  const game = await loadGame("holdem");
  const verdicts = readdirSync(logs).map((file) => verifyLog(game, readLog(join(logs, file))));
  expect(verdicts.map(({ status }) => status)).toEqual(["verified", "verified"]);
});

test.each(builtInGames)("an episode of $name shows what its full history gives", async (game) => {
  const logs = scratch();
  const seats = Math.min(game.seats.min + 2, game.seats.max);
  const env = await createEnv({ game, seats, opponent: "self", logs });
  const prompts = [];
  finish(env, env.reset({ seed: 3 }), ({ prompt, legal_moves }) => {
    prompts.push(prompt);
    return legal_moves[(7 * prompts.length) % legal_moves.length];
  });
  const log = readLog(join(logs, readdirSync(logs)[0]));
  expect(examplesOf(game, log).map(({ prompt }) => prompt)).toEqual(prompts);
});

test("in self-play, a blind move shows nothing to the other seat", async () => {
  const env = await createEnv({ game: "clash", opponent: "self" });
  env.reset({ seed: 1 });
  expect(env.toAct).toEqual([0, 1]);
  const before = env.observe(0);
  expect(env.step(env.observe(1).legal_moves[0], 1).observation).toEqual(before);
  expect(() => env.step("guard", 1)).toThrow("Seat 1 is not to act");
});

test("in a blind turn, an action is for the seat that was last observed", async () => {
  const env = await createEnv({ game: "scuttle", opponent: "self" });
  env.reset({ seed: 1 });
  expect(env.step("zz", 2).observation.seat).toBe(2);
  expect(env.clone().step("1").observation.seat).toBe(0);
  env.step("1");
  expect(env.toAct).not.toContain(2);
});

test("removing luck keeps the mean reward, narrows its spread and clips nothing", async () => {
  const [game, options] = ["leduc", { hands: 1 }];
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  async function measure(removeLuck) {
    const env = await createEnv({ game, options, opponent: "bot:random", removeLuck });
    const rewards = Array.from({ length: 400 }, (_, seed) => {
      const { reward } = finish(
        env,
        env.reset({ seed }),
        ({ legal_moves: legal }) => legal[seed % legal.length],
      );
      return removeLuck ? reward * 3 - 1 : reward;
    });
    const centre = mean(rewards);
    return { centre, variance: mean(rewards.map((reward) => (reward - centre) ** 2)), rewards };
  }
  const [raw, corrected] = [await measure(false), await measure(true)];
  expect(Math.abs(corrected.centre - raw.centre)).toBeLessThan(3 * Math.sqrt(raw.variance / 400));
  expect(corrected.variance).toBeLessThan(raw.variance);
  expect(corrected.rewards.some((reward) => reward < 0 || reward > 1)).toBe(true);
  expect(corrected.rewards.filter((reward) => reward <= -1 || reward >= 2)).toEqual([]);
});

test("a custom game of chips is rewarded by its chips, and needs a range that covers them", async () => {
  const bet = {
    name: "bet",
    version: 1,
    summary: "Seat 0 names its winnings",
    seats: { min: 2, max: 2 },
    scoring: "payoff",
    chance: false,
    hidden: false,
    setup: () => ({ won: null }),
    toAct: ({ won }) => (won === null ? [0] : []),
    apply: (_, [{ move }]) => ({ won: Number(move) }),
    remove: (_, [seat]) => ({ won: seat === 0 ? -10 : 10 }),
    scores: ({ won }) => [won, -won],
    view: (state) => state,
    imagine: (view) => view,
    legalMoves: () => ["1", "10"],
    text: () => "Name your winnings.",
    rules: () => "Seat 0 wins the chips that it names.",
  };
  async function rewards(range, move) {
    const env = await createEnv({ game: { ...bet, range }, opponent: "self" });
    env.reset({ seed: 1 });
    return env.step(move).rewards;
  }
  expect(await rewards(() => [-10, 10], "1")).toEqual([0.55, 0.45]);
  expect(await rewards(() => [-10, 10], "10")).toEqual([1, 0]);
  expect(await rewards(undefined, "1")).toEqual([0.505, 0.495]);
  expect(await rewards(undefined, "10")).toEqual([0.55, 0.45]);
  const endless = () => [-Infinity, Infinity];
  await expect(rewards(endless, "1")).rejects.toThrow("bet needs range(options, seats)");
  await expect(rewards(() => [10, -10], "1")).rejects.toThrow("range: it gives 10 to -10");
  await expect(rewards(() => [-5, 5], "1")).rejects.toThrow("range: it gives -5 to 5");
});

test("misuse is named", async () => {
  const make = (options) => createEnv({ game: "connect4", ...options });
  await expect(make({ opponent: "exec:ls" })).rejects.toThrow("An opponent is a bot");
  await expect(make({ opponent: "bot:gredy" })).rejects.toThrow("greedy");
  await expect(make({ game: "mafia", removeLuck: true })).rejects.toThrow("no measure of luck");
  const env = await make();
  expect(() => env.step("4")).toThrow("Call reset");
  expect(() => env.reset({ seat: 2 })).toThrow("from 0 to 1");
  const first = env.reset({ seat: 0 });
  expect(() => env.observe(1)).toThrow("not the learner's");
  finish(env, first);
  expect(() => env.step("4")).toThrow("is over");
});

describe("the server", () => {
  async function start(options) {
    const { url, close } = await serveEnv({ game: "connect4", ...options });
    onTestFinished(close);
    return async (headers) => {
      const socket = new WebSocket(`${url.replace("http", "ws")}/ws`, { headers });
      await once(socket, "open");
      const ask = async (type, data) => {
        socket.send(type === null ? data : JSON.stringify({ type, data }));
        return JSON.parse((await once(socket, "message"))[0]).data;
      };
      return { socket, ask };
    };
  }

  test("takes a move, a number, or a whole reply as move, and refuses other JSON", async () => {
    const { ask } = await (await start({ opponent: "self" }))();
    await ask("reset", { seed: 1, episode_id: "mine" });
    const seats = [];
    for (const action of [{ move: "4" }, { move: 4 }, { move: "Move: 4" }, { column: 4 }]) {
      seats.push((await ask("step", action)).observation.seat);
    }
    expect(seats).toEqual([1, 0, 1, 1]);
    const { observation } = await ask("step", { move: "Not 3.\nI say 4." });
    expect(observation.prompt).toMatch(/^Your reply did not end with a move.*this turn: 1/s);
    expect(await ask("state")).toEqual({ episode_id: "mine", step_count: 5 });
  });

  test("answers bad frames with an error, and keeps the episode", async () => {
    const { ask } = await (await start())();
    expect((await ask("step", { move: "4" })).code).toBe("EXECUTION_ERROR");
    await ask("reset", { seed: 1 });
    expect((await ask(null, "{")).code).toBe("INVALID_JSON");
    expect((await ask(null, "null")).code).toBe("UNKNOWN_TYPE");
    for (const data of [
      { game: "./mine.mjs" },
      { opponent: "exec:ls" },
      { seats: 1e9 },
      { sed: 1 },
    ]) {
      expect((await ask("reset", data)).code).toBe("VALIDATION_ERROR");
    }
    expect(await ask("step", { move: "4" })).toMatchObject({ reward: 0, done: false });
  });

  test("limits frames, episodes and connections, and turns web pages away", async () => {
    const connect = await start({ maxEpisodes: 2 });
    await expect(connect({ origin: "https://example.org" })).rejects.toThrow("401");
    const [one, two, three] = [await connect(), await connect(), await connect()];
    expect((await three.ask("reset")).code).toBe("CAPACITY_REACHED");
    await one.ask(
      "batch",
      [0, 1].map((id) => ({ id, type: "reset" })),
    );
    expect((await two.ask("reset")).code).toBe("CAPACITY_REACHED");
    one.socket.send("x".repeat(2 ** 20 + 1));
    expect((await once(one.socket, "close"))[0]).toBe(1009);
    await vi.waitFor(async () => expect((await two.ask("reset")).done).toBe(false), 10_000);
  });
});
