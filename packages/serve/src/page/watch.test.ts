import { LiveMatch } from "@tiltyard/arena";
import { builtInGames } from "@tiltyard/games";
import { gameOfLog, newTerms, parseAgent } from "@tiltyard/host";
import { noLog, summarize } from "@tiltyard/store";
import { Tally } from "@tiltyard/tournament";
import { expect, onTestFinished, test } from "vitest";
import { seatKey } from "./person.ts";
import { startWatch } from "./watch.ts";

async function watched(name, { specs, ...given } = {}) {
  const watch = await startWatch({});
  onTestFinished(() => watch.close());
  const game = gameOfLog({ game: name });
  const agents = (specs ?? new Array(game.seats.min).fill("bot:random")).map((spec) =>
    parseAgent(spec),
  );
  const terms = { ...newTerms(game, agents, { seed: "987654321", ...given }), id: "m1" };
  const match = LiveMatch.start(game, terms, () => noLog);
  watch.add(match);
  const anyMove = (seat = match.referee.toMove[0], choice = 0, say = undefined) =>
    match.move(seat, { move: match.referee.seatView(seat).legal.at(choice), say });
  const post = (body) => fetch(`${watch.url}api/play`, { method: "POST", body });
  return { watch, match, anyMove, post, follow: (path) => follow(`${watch.url}api/${path}`) };
}

/** Gives a function that reads the stream's next event. */
async function follow(url) {
  const reader = (await fetch(url)).body.pipeThrough(new TextDecoderStream()).getReader();
  onTestFinished(() => reader.cancel());
  let text = "";
  return async () => {
    while (!text.includes("\n\n")) text += (await reader.read()).value ?? "\n\n";
    const [event] = text.split("\n\n");
    text = text.slice(event.length + 2);
    return JSON.parse(/^data: (.*)$/m.exec(event)[1]);
  };
}

test("tells a spectator nothing of a loadout, a blind move, a refusal or a model's words", async () => {
  async function heard(secretive) {
    const { match, anyMove, follow } = await watched("clash");
    const next = await follow("match?id=m1");
    const events = [await next()];
    if (secretive) {
      const reply = { text: "SECRET" };
      const bill = { tokens: { input: 1, output: 1 }, cost_usd: 1, ms: 1 };
      await match.note({ type: "call", seat: 0, turn: 1, prompt: "SECRET", reply, ...bill });
      match.move(0, { move: "SECRET" });
    }
    anyMove(secretive ? 1 : 0, secretive ? -1 : 0);
    events.push(await (await follow("match?id=m1"))(), await (await follow("home"))());
    anyMove();
    return [...events, await next()];
  }
  const plain = await heard(false);
  expect(plain.at(-1)).toMatchObject({ from: 1, frames: { length: 1 } });
  expect(JSON.stringify(await heard(true))).toBe(JSON.stringify(plain));
});

test.each(builtInGames.map(({ name }) => name))(
  "holds back the secrets of live %s",
  async (name) => {
    const { match, anyMove, follow } = await watched(name);
    for (const _ of match.referee.seats) anyMove();
    const { game, state, header } = match.referee;
    const feed = await (await follow("match?id=m1"))();
    expect(feed.scenes.at(-1).views).toEqual([game.view(state, null)]);
    const proofs = match.lines.flatMap(({ digest, seal }) => digest ?? seal ?? []);
    for (const secret of [header.seed, header.salt, '"lead"', ...proofs]) {
      expect(JSON.stringify(feed)).not.toContain(secret);
    }
    // Only the first move of a clash, the loadout, is a secret.
    expect(feed.frames[1].acts.some(({ move }) => move)).toBe(name !== "clash");
  },
);

test.each([true, false])("passes remarks on only if talk is on (%s)", async (talk) => {
  const { anyMove, follow } = await watched("connect4", { options: { talk } });
  anyMove(0, 0, "psst");
  const feed = await (await follow("match?id=m1"))();
  expect(JSON.stringify(feed).includes("psst")).toBe(talk);
});

test.each([true, false])(
  "ends with the whole log only if its seed may be shown (%s)",
  async (may) => {
    const { match, follow } = await watched("leduc");
    match.mayShowSeed = () => may;
    const next = await follow("match?id=m1");
    await next();
    match.forfeit([0], "crashed", "SECRET");
    const last = await next();
    expect(last).toMatchObject({ status: "finished", readers: may ? [null, 0, 1] : [null] });
    expect(JSON.stringify(last).includes("987654321")).toBe(may);
    expect(JSON.stringify(last)).not.toContain("SECRET");
    expect(await next()).toBeNull();
  },
);

test("shows no command or address of an unnamed agent, live, finished or in standings", async () => {
  const specs = ["exec:agent --key SECRET", "compatible:m@http://SECRET.test/v1"];
  const { match, follow } = await watched("connect4", { specs });
  const next = await follow("match?id=m1");
  const live = await next();
  match.forfeit([0], "resigned");
  const arena = await (await follow("home"))();

  const matches = [summarize(match.referee, match.lines)];
  const tally = new Tally();
  tally.add(matches[0]);
  const inRun = await watched("connect4", { specs });
  inRun.watch.addRun({
    run: { path: "run", matches, unfinished: [], agents: match.referee.header.agents },
    standings: () => tally.standings(),
  });
  const run = await (await inRun.follow("home"))();

  expect(live.agents).toMatchObject([
    { name: expect.stringMatching(/^exec #\w{6}$/) },
    { name: expect.stringMatching(/^compatible:m #\w{6}$/) },
  ]);
  expect(run.tables[0].notes.join()).toContain("compatible:m");
  expect(JSON.stringify([live, await next(), arena, run])).not.toMatch(/SECRET/i);
});

test("sends a page that reconnects what it missed", async () => {
  const { anyMove, follow } = await watched("connect4");
  for (let move = 0; move < 4; move++) anyMove();
  expect(await (await follow("match?id=m1&after=3"))()).toMatchObject({
    from: 2,
    frames: { length: 3 },
  });
  expect(await (await follow("match?id=m1&after=99"))()).toMatchObject({ from: 4 });
  expect(await (await follow("match?id=other"))()).toMatch(/no such match/);
});

test("lets only a person's own link see and play their seat", async () => {
  const { match, post, follow } = await watched("leduc", { specs: ["human", "bot:random"] });
  const play = (key) => post(JSON.stringify({ id: "m1", key, turn: 1 }));
  for (const key of ["", "guess", seatKey(match, 1)]) {
    expect(await (await follow(`match?id=m1&key=${key}`))()).toMatch(/opens no seat/);
    expect((await play(key)).status).toBe(403);
  }
  expect((await post("{")).status).toBe(400);
  expect((await post("x".repeat(100_000))).status).toBe(413);
  expect(match.over).toBe(false);

  const key = seatKey(match, 0);
  const { scenes } = await (await follow(`match?id=m1&key=${key}`))();
  expect(scenes[0].views).toEqual([match.referee.seatView(0).view]);
  await play(key);
  expect(match.referee.result).toMatchObject({ winner: 1, reason: "resigned" });
});
