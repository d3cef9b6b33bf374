import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { agentOn, newClient, openArena } from "../../../../test/arena.ts";
import { arenaUrl, httpTransport } from "./transport.ts";

it("says in plain words that playing needs a token", async () => {
  const { url } = await openArena();
  const agent = await agentOn(newClient("legacy"), httpTransport(arenaUrl(url), undefined));
  await expect(agent.call("join_match", { game: "connect4" })).rejects.toThrow(/^Playing needs/);
});

it("retries while a proxy says that the arena is down, but never a join", async () => {
  const { url, token } = await openArena();
  let failures = 0;
  const proxy = createServer((incoming, outgoing) => {
    const { method, headers } = incoming;
    if (method === "POST" && failures-- > 0) return outgoing.writeHead(502).end();
    const forwarded = request(`${url}/mcp`, { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close().closeAllConnections());
  const address = arenaUrl(`http://127.0.0.1:${proxy.address().port}`);
  const agent = await agentOn(newClient("legacy"), httpTransport(address, token("ada")));
  failures = 1;
  expect(await agent.call("list_matches")).toEqual({ matches: [] });
  failures = 1;
  await expect(agent.call("join_match", { game: "connect4" })).rejects.toThrow(/HTTP 502/);
});
