import { Tokens } from "@tiltyard/mcp";
import { expect, it } from "vitest";
import { ERAS, openArena } from "../../../../test/arena.ts";

it.each(ERAS)("tells a %s wait nothing once its token is revoked", async (era) => {
  const arena = await openArena();
  const agents = { ada: await arena.agent("ada", era), bob: await arena.agent("bob", era) };
  for (const agent of Object.values(agents)) await agent.call("join_match", { game: "holdem" });
  const adaFirst = (await agents.ada.call("get_board")).status === "your_turn";
  const [name, other] = adaFirst ? ["ada", agents.bob] : ["bob", agents.ada];
  // Once the other seat has its turn, this call is known to be waiting.
  const waiting = agents[name].tool("make_move", { turn: 1, move: "call" });
  await other.call("wait_for_turn");
  new Tokens(arena.data).revoke(name);
  await other.call("resign");
  const reply = await waiting;
  expect(reply).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/was revoked/) }],
  });
  expect(reply.structuredContent).toBeUndefined();
});
