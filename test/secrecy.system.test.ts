// Changes what a seat may not know, and compares every byte that it or a spectator can get.

import { callerSpec, LiveMatch, MatchSeat } from "@tiltyard/arena";
import { pick, seededChance } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { loadGame } from "@tiltyard/host";
import { noLog } from "@tiltyard/store";
import { describe, expect, it, onTestFinished } from "vitest";
import { newTerms } from "../packages/host/src/match/terms.ts";
import { Budget } from "../packages/host/src/money/budget.ts";
import { openResources } from "../packages/host/src/seats/resources.ts";
import { ArenaPage, pageExtras } from "../packages/serve/src/arena/page.ts";
import { rpc, send, toolCall } from "./arena.ts";

const SEED = "987654321";
const MATCH = "m0123456789ab";

/** A match after some random steps, of which seat 0 is the one that must not learn a secret. */
function matchAfter(game, steps, table = {}) {
  const { seats = game.roles ? game.seats.max : Math.min(3, game.seats.max) } = table;
  const { nameOf = (seat) => `agent-${seat}`, extra = () => ({}) } = table;
  const agents = Array.from({ length: seats }, (_, seat) => ({
    name: nameOf(seat),
    spec: callerSpec(`agent-${seat}`),
  }));
  const terms = { ...newTerms(game, agents, { seed: SEED }), id: MATCH, salt: "salt", started: "" };
  const live = LiveMatch.start(game, terms, () => noLog);
  const random = seededChance("moves")(game.name);
  while (live.referee.steps.length < steps && !live.over) {
    const [seat] = live.referee.toMove;
    live.move(seat, {
      move: pick(random, live.referee.seatView(seat).legal),
      ...extra(seat, live.referee.state),
    });
  }
  return live.over ? matchAfter(game, steps - 1, table) : live;
}

/** Puts the match in a state that gives seat 0 the same view, and says whether it is another. */
function reimagine({ referee }) {
  const { game, state } = referee;
  const random = seededChance("another")("world");
  const worlds = Array.from({ length: 20 }, () => game.imagine(game.view(state, 0), random));
  const imagined = worlds.find((world) => JSON.stringify(world) !== JSON.stringify(state)) ?? state;
  referee.state = imagined;
  if (referee.steps.length > 0) referee.steps.at(-1).after = imagined;
  else referee.start = imagined;
  for (const seat of referee.seats) seat.seatView = undefined;
  return imagined !== state;
}

async function firstEvent(url) {
  const reader = (await fetch(url)).body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  while (!/^data: .*\n/m.test(text)) text += (await reader.read()).value;
  await reader.cancel();
  return text;
}

/** Asks the server what it has, so that a new tool, resource or prompt is covered unasked. */
async function requestsFor(game, ask) {
  const listed = async (method) => JSON.parse(await ask(rpc(method))).result;
  const { tools } = await listed("tools/list");
  const { resources } = await listed("resources/list");
  const { resourceTemplates } = await listed("resources/templates/list");
  const { prompts } = await listed("prompts/list");
  const [name] = Object.keys(game.strategies);
  const given = { game: game.name, match: MATCH, timeout_s: 0 };
  const uris = [
    ...resources.map(({ uri }) => uri).filter((uri) => !uri.startsWith("ui:")),
    ...resourceTemplates.map(({ uriTemplate }) =>
      uriTemplate.replace(/{(\w+)}/, (_, key) => given[key]),
    ),
  ];
  return [
    ...tools
      .filter((tool) => tool.annotations.readOnlyHint)
      .map((tool) => toolCall(tool.name, given)),
    ...["json", "replay"].map((format) => toolCall("get_board", { ...given, format })),
    ...uris.map((uri) => rpc("resources/read", { uri })),
    ...prompts.map((prompt) =>
      rpc("prompts/get", { name: prompt.name, arguments: { game: game.name, name } }),
    ),
    rpc("completion/complete", {
      ref: { type: "ref/resource", uri: "tiltyard://matches/{match}/board" },
      argument: { name: "match", value: "" },
    }),
    ...[1, 99].map((turn) => toolCall("make_move", { ...given, turn, move: "no such move" })),
    toolCall("get_board", given),
  ];
}

/** All that seat 0 and a spectator can get of a match, over HTTP. */
async function everything(live) {
  const { lobby, gateway, close } = openResources({}, new Budget(0));
  onTestFinished(close);
  const { url } = await gateway.open({ extras: pageExtras });
  await new ArenaPage(lobby, gateway).open();
  lobby.matches.add(live);
  lobby.hold("agent-0", new MatchSeat(live, 0));
  const bytes = [
    await firstEvent(`${url}/api/match?id=${MATCH}`),
    await firstEvent(`${url}/api/home`),
  ];
  for (const token of [undefined, gateway.grant(() => lobby.access("agent-0"))]) {
    const ask = async (body) => {
      const { status, headers, text } = await send(url, { token, body });
      bytes.push(JSON.stringify([status, { ...headers, date: "" }]), text);
      return text;
    };
    for (const body of await requestsFor(live.referee.game, ask)) await ask(body);
  }
  return bytes;
}

describe.each(builtInGames.map((game) => [game.name, game]))("%s", (_, game) => {
  it("gives the same bytes whatever the facts that are hidden", async () => {
    const [real, twin] = [matchAfter(game, 3), matchAfter(game, 3)];
    expect(reimagine(twin) || !game.hidden).toBe(true);
    const bytes = await everything(real);
    expect(await everything(twin)).toEqual(bytes);
    const secrets = real.lines.flatMap(({ digest, seal }) => digest ?? seal ?? []);
    for (const secret of [SEED, ...secrets]) expect(bytes.join()).not.toContain(secret);
  });
});

it("hides another seat's blind move, its remark and its refused attempts", async () => {
  const clash = await loadGame("clash");
  const [quiet, busy] = [matchAfter(clash, 2), matchAfter(clash, 2)];
  busy.move(1, { move: "nonsense" });
  busy.move(1, { move: "" });
  busy.move(1, { move: busy.referee.seatView(1).legal[0], say: "I strike first" });
  expect(busy.referee.toMove).toEqual([0, 2]);
  expect(await everything(busy)).toEqual(await everything(quiet));
});

describe("private talk", () => {
  const same = async (one, other) => expect(await everything(one)).toEqual(await everything(other));

  it("hides that a whisper was sent, and shows it to the one seat that it is for", async () => {
    const scuttle = await loadGame("scuttle");
    const whispering = (to) =>
      matchAfter(scuttle, 2, { extra: (seat) => seat === 1 && { say: "psst", to } });
    await same(whispering(2), matchAfter(scuttle, 2));
    expect((await everything(whispering(0))).join()).toContain("psst");
  });

  it("hides what is said at night, and that anything was", async () => {
    const mafia = await loadGame("mafia");
    const steps = 2 * mafia.seats.max + 4;
    const quiet = matchAfter(mafia, steps);
    const busy = matchAfter(mafia, steps, {
      extra: (seat, { phase }) => seat > 0 && /plan|night/.test(phase) && { say: "psst" },
    });
    expect(busy.referee.state.roles[0]).not.toBe("mafioso");
    expect(busy.referee.remarks.map(({ to }) => to)).toContain("team");
    await same(busy, quiet);
  });

  it("hides a whisper whose turn was never played", async () => {
    const scuttle = await loadGame("scuttle");
    const [quiet, busy] = [{}, { say: "psst", to: 2 }].map((extra) => {
      const live = matchAfter(scuttle, 1);
      live.move(1, { move: "3", ...extra });
      live.forfeit([1], "resigned");
      return live;
    });
    await same(busy, quiet);
  });

  it.each(["connect4", "mafia"])("hides a note in %s, after the match too", async (name) => {
    const game = await loadGame(name);
    const noted = matchAfter(game, 3, { extra: () => ({ note: "psst" }) });
    expect(noted.lines.at(-1).note).toBe("psst");
    await same(noted, matchAfter(game, 3));
    noted.forfeit([...noted.referee.header.agents.keys()], "resigned");
    expect((await everything(noted)).join()).not.toContain("psst");
  });

  it.each(["mafia", "scuttle"])("hides who sits where in %s", async (name) => {
    const game = await loadGame(name);
    await same(matchAfter(game, 2, { nameOf: (seat) => `other-${seat}` }), matchAfter(game, 2));
  });
});

it("would notice a game whose spectators see a seat's cards", async () => {
  const dice = await loadGame("liars-dice");
  const leaky = { ...dice, view: (state, seat) => dice.view(state, seat ?? 1) };
  const [real, twin] = [matchAfter(leaky, 1), matchAfter(leaky, 1)];
  reimagine(twin);
  expect(await everything(twin)).not.toEqual(await everything(real));
});
