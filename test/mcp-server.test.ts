import { LiveMatch, seatAccess } from "@tiltyard/arena";
import { logOf, parseLog, verifyLog } from "@tiltyard/engine";
import { loadGame } from "@tiltyard/host";
import { serveInMemory } from "@tiltyard/mcp";
import { noLog } from "@tiltyard/store";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { newTerms } from "../packages/host/src/match/terms.ts";
import { parseAgent } from "../packages/host/src/specs/agent.ts";
import { agentOn, ERAS, newClient, playOut } from "./arena.ts";

describe.each(ERAS)("the %s era", (era) => {
  async function table(name = "connect4", given = {}) {
    const game = await loadGame(name);
    const agents = ["a=compatible:m@http://127.0.0.1:9/private", "b=bot:random"].map((spec) =>
      parseAgent(spec),
    );
    const live = LiveMatch.start(game, newTerms(game, agents, given), () => noLog);
    const seat = (number) => agentOn(newClient(era), serveInMemory(seatAccess(live, number)));
    return { game, live, first: await seat(0), second: await seat(1) };
  }
  const move = (agent, turn, text, more) =>
    agent.call("make_move", { turn, move: text, timeout_s: 0, ...more });

  it("lists flat tools, and marks those that change nothing", async () => {
    const { first } = await table();
    expect(first.client.getProtocolEra()).toBe(era);
    const { tools } = await first.client.listTools();
    const changing = tools.filter((tool) => !tool.annotations.readOnlyHint);
    expect(changing.map(({ name }) => name)).toEqual(["join_match", "make_move", "resign"]);
    for (const { type, properties } of tools.map((tool) => tool.inputSchema)) {
      expect(type).toBe("object");
      for (const field of Object.values(properties)) {
        expect(["string", "integer", "number"]).toContain(field.type);
      }
    }
    const required = (name) => tools.find((tool) => tool.name === name).inputSchema.required;
    expect(required("make_move")).toEqual(["turn", "move"]);
    expect(required("wait_for_turn")).toBeUndefined();
  });

  it("plays a match by tools alone, and gives a replay that verifies", async () => {
    const { game, live, first, second } = await table();
    expect(await first.refusal("get_board", { format: "replay" })).toMatch(
      /once the match is over/,
    );
    const play = async (agent) =>
      playOut(agent, await agent.call("join_match", { game: "connect4" }));
    const [last] = await Promise.all([play(first), play(second)]);
    expect(last).toMatchObject({
      match: live.id,
      seat: 0,
      result: { winner: 0, reason: "played" },
    });
    const { replay } = await second.call("get_board", { format: "replay" });
    expect(verifyLog(game, parseLog(replay)).status).toBe("verified");
    expect(replay).not.toContain("private");
    expect(await first.refusal("join_match", { game: "connect4" })).toMatch(/No match is left/);
  });

  it("withholds the replay while its seed has matches left", async () => {
    const { live, first } = await table();
    live.mayShowSeed = () => false;
    await first.call("resign");
    expect(await first.refusal("get_board", { format: "replay" })).toMatch(/on its seed/);
    const uri = `tiltyard://matches/${live.id}/replay`;
    await expect(first.client.readResource({ uri })).rejects.toThrow(/on its seed/);
  });

  it("gives a match an id and a commitment that do not follow from its seed", async () => {
    const observations = [];
    for (let again = 0; again < 2; again++) {
      const { first } = await table("connect4", { seed: "987654321" });
      observations.push(await first.call("get_board", { format: "json" }));
    }
    expect(JSON.stringify(observations)).not.toContain("987654321");
    expect(observations[0].match).not.toBe(observations[1].match);
    expect(observations[0].commitment).not.toBe(observations[1].commitment);
  });

  it("says in text all that it says in data", async () => {
    const { first } = await table();
    const { content, structuredContent: observation } = await first.tool("get_board", {
      format: "json",
    });
    const parts = [
      observation.match,
      "connect4",
      "seat 0",
      "your_turn",
      "turn 1",
      observation.board,
    ];
    for (const part of [
      ...parts,
      "1 2 3 4 5 6 7",
      JSON.stringify(observation.state),
      observation.commitment,
    ]) {
      expect(content[0].text).toContain(part);
    }
  });

  it("offers each resource and prompt by a tool too, with this match's options", async () => {
    const { game, live, first } = await table("connect4", { options: { columns: 5, rows: 4 } });
    const read = async (uri) => (await first.client.readResource({ uri })).contents[0].text;
    const [strategy] = Object.keys(game.strategies);
    const told = await first.call("get_rules", { game: "Connect4", strategy });
    expect(told.rules).toBe(game.rules(live.referee.header.options, 2));
    expect(await read("tiltyard://games/connect4/rules")).toBe(told.rules);
    const prompt = async (name, given) =>
      (await first.client.getPrompt({ name, arguments: given })).messages[0].content.text;
    expect(await prompt("strategy", { game: "connect4", name: strategy })).toBe(told.strategy);
    expect(await prompt("play", { game: "connect4" })).toContain(told.rules);
    for (const [uri, tool] of [
      ["games", "list_games"],
      ["matches", "list_matches"],
      ["standings", "get_standings"],
    ]) {
      expect(JSON.parse(await read(`tiltyard://${uri}`))).toEqual(await first.call(tool));
    }
    const observation = await first.call("get_board", { format: "json" });
    expect(await read(`tiltyard://matches/${live.id}/board`)).toContain(observation.board);
    expect(JSON.parse(await read(`tiltyard://matches/${live.id}/state`))).toEqual(
      observation.state,
    );
    await expect(read("tiltyard://nothing")).rejects.toThrow(/not found/i);
  });

  it("completes games and strategies, and corrects their spelling", async () => {
    const { game, first } = await table();
    const complete = async (name, value) => {
      const ref = { type: "ref/prompt", name: "strategy" };
      return (await first.client.complete({ ref, argument: { name, value } })).completion.values;
    };
    expect(await complete("game", "CO")).toEqual(["connect4"]);
    expect(await complete("name", "")).toEqual(Object.keys(game.strategies));
    expect(await first.refusal("get_rules", { game: "conect4" })).toMatch(
      /Did you mean "connect4"/,
    );
  });

  it("takes one move however it is spelled, and applies a resent one once", async () => {
    const { live, first, second } = await table();
    await move(first, "1", 4, { match: null, say: null });
    await move(first, 1, " 4 ", { match: "" });
    await move(second, 1, "4");
    expect(await move(first, 1, "4")).toMatchObject({ status: "your_turn", turn: 2 });
    expect(live.referee.steps).toHaveLength(2);
  });

  it("counts neither a move for another turn nor a malformed call as an attempt", async () => {
    const { live, first, second } = await table();
    expect(await second.refusal("make_move", { turn: 1, move: "4" })).toMatch(/not your turn/);
    await move(first, 1, "4");
    await move(second, 1, "4");
    for (let again = 0; again < 3; again++) {
      expect(await first.refusal("make_move", { turn: 1, move: "5" })).toMatch(/Turn 1 is past/);
      expect(await first.refusal("make_move", { turn: 9, move: "5" })).toMatch(/has not come/);
      expect(await first.refusal("make_move", { move: "5" })).toMatch(/turn:/);
    }
    expect(live.lines.map(({ type }) => type)).toEqual(["match", "move", "move"]);
  });

  it("gives each refused move its reason, and forfeits on the third", async () => {
    const { first } = await table();
    const reasons = [];
    for (const text of ["x", "9", "1 or 2"]) {
      reasons.push(await first.refusal("make_move", { turn: 1, move: text }));
    }
    expect(reasons[0]).toMatch(/Legal moves: 1, 2/);
    expect(reasons[0].split("Legal")[0]).not.toBe(reasons[1].split("Legal")[0]);
    expect(reasons[2]).toMatch(/you forfeit/);
    expect((await first.call("get_board")).result).toMatchObject({ reason: "illegal_moves" });
  });

  it("accepts two blind moves in either order, with one outcome", async () => {
    const digests = [];
    for (const order of [1, -1]) {
      const { game, live, first, second } = await table("clash", { seed: "7" });
      const agents = order === 1 ? [first, second] : [second, first];
      const observations = await Promise.all(agents.map((agent) => agent.call("get_board")));
      await Promise.all(
        agents.map((agent, index) => move(agent, 1, observations[index].legal_moves[0])),
      );
      expect(verifyLog(game, logOf(live.lines))).toEqual({ status: "unfinished", moves: 2 });
      digests.push(live.lines.at(-1).digest);
    }
    expect(digests[0]).toBe(digests[1]);
  });

  it("ends a wait in 25 seconds, or 50 at most, and sends progress meanwhile", async () => {
    const { second } = await table();
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    for (const [input, seconds, beats] of [
      [{}, 25, [10, 20]],
      [{ timeout_s: 900 }, 50, [10, 20, 30, 40]],
    ]) {
      const heard = [];
      const onprogress = ({ progress }) => heard.push(progress);
      const answered = vi.fn();
      second.client
        .callTool({ name: "wait_for_turn", arguments: input }, { onprogress })
        .then(answered);
      await vi.advanceTimersByTimeAsync(seconds * 1000 - 1);
      expect(answered).not.toHaveBeenCalled();
      await vi.advanceTimersByTimeAsync(1);
      expect(answered.mock.calls[0][0].structuredContent.status).toBe("waiting");
      expect(heard).toEqual(beats);
    }
  });

  it("times out one silent seat, and two silent seats together", async () => {
    const one = await table();
    const both = await table("clash");
    for (const { live } of [one, both]) for (const seat of [0, 1]) live.clocks.limit(seat, 0.1);
    const { result } = await one.second.call("wait_for_turn");
    expect(result).toMatchObject({ winner: 1, reason: "timeout" });
    await both.live.ended;
    expect(both.live.referee.result).toMatchObject({ winner: null, reason: "timeout" });
    for (const { game, live } of [one, both]) {
      expect(verifyLog(game, logOf(live.lines)).status).toBe("verified");
    }
  });

  it("tells a subscriber of its own board's changes, and not of a blind move", async () => {
    const { live, first, second } = await table("clash");
    const uri = `tiltyard://matches/${live.id}/board`;
    const updates = [];
    first.client.setNotificationHandler("notifications/resources/updated", ({ params }) => {
      updates.push(params.uri);
    });
    await (era === "modern"
      ? first.client.listen({ resourceSubscriptions: [uri] })
      : first.client.subscribeResource({ uri }));
    await second.refusal("make_move", { turn: 1, move: "nonsense" });
    await move(second, 1, (await second.call("get_board")).legal_moves[0]);
    const { legal_moves } = await first.call("get_board");
    expect(updates).toEqual([]);
    await move(first, 1, legal_moves[0]);
    expect(updates).toEqual([uri]);
  });

  it("keeps a seat's access to its own match", async () => {
    const [{ first }, { live }] = [await table(), await table()];
    expect(await first.refusal("get_board", { match: live.id })).toMatch(/only match/);
  });
});
