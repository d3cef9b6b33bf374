import {
  getToolUiResourceUri,
  RESOURCE_MIME_TYPE,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { parseAgent } from "@tiltyard/host";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { openArena } from "../arena.ts";
import { connectOnStdio } from "./arena.ts";
import { atFrame, expectUsable, MARKUP, shows, useBrowser } from "./browser.ts";

const open = useBrowser();

/** A chat host made of the App package's own bridge. Its tool calls go out to a real client. */
const HOST = `
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

window.showApp = async ({ html, input, result }) => {
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.sandbox = "allow-scripts";
  frame.width = 740;
  const offers = { serverTools: {}, message: { text: {} }, openLinks: {} };
  const hostContext = { theme: "dark" };
  const bridge = new AppBridge(null, { name: "host", version: "1" }, offers, { hostContext });
  bridge.oncalltool = (params) => callTool(params);
  bridge.onmessage = ({ content }) => hear(content[0].text);
  bridge.onopenlink = ({ url }) => hear(url);
  bridge.onsizechange = ({ height }) => (frame.height = height);
  bridge.oninitialized = () => {
    bridge.sendToolInput({ arguments: input });
    bridge.sendToolResult(result);
  };
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
};`;

async function showArena(client, input) {
  const { tools } = await client.listTools();
  const uri = getToolUiResourceUri(tools.find(({ name }) => name === "show_arena"));
  expect(uri).toBe("ui://tiltyard/arena.html");
  const [resource] = (await client.readResource({ uri })).contents;
  expect(resource.mimeType).toBe(RESOURCE_MIME_TYPE);
  const result = await client.callTool({ name: "show_arena", arguments: input });

  const page = await open("about:blank");
  const heard = [];
  await page.exposeFunction("callTool", (params) => client.callTool(params));
  await page.exposeFunction("hear", (text) => heard.push(text) && {});
  const stdin = { contents: HOST, resolveDir: import.meta.dirname };
  const { outputFiles } = await build({ stdin, bundle: true, write: false });
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.evaluate((app) => showApp(app), { html: resource.text, input, result });
  return { app: page.frames()[1], page, heard, text: result.content[0].text };
}

test("offers a game and a bot, starts the fight and follows it", async () => {
  const { client, call } = await connectOnStdio();
  const { app, page, heard, text } = await showArena(client, {});
  expect(text).toMatch(/clash.*join_match/);
  await app.getByRole("radio", { name: /Connect Four/ }).check();
  await app.getByRole("radio", { name: "bot:random" }).check();
  expect(await app.getAttribute("html", "data-theme")).toBe("dark");
  await expectUsable(app);
  await app.getByRole("button", { name: "Start the fight" }).click();
  await shows(app, ".mark", "Live");

  const observation = await call("wait_for_turn");
  expect(heard).toEqual([
    expect.stringContaining(`${observation.match}: connect4 against bot:random`),
  ]);
  await call("make_move", {
    turn: observation.turn,
    move: observation.legal_moves[0],
    say: MARKUP,
  });
  await shows(app, ".remarks", MARKUP);
  await expectUsable(app);
  await call("resign");
  await shows(app, ".caption", "resigned");
  await shows(app, ".mark", "Verified");
  const height = () => page.getAttribute("iframe", "height").then(Number);
  await expect.poll(height).toBeGreaterThan(400);
  expect(await height()).toBeLessThan(800);
});

test("shows only the spectator's view of the caller's own match, in the App and as text", async () => {
  const { client, call } = await connectOnStdio();
  await call("join_match", { game: "clash", opponent: "bot:random" });
  const { match } = await call("make_move", { turn: 1, move: "equip quake molt leech" });
  const { app, text } = await showArena(client, { match });
  await atFrame(app, 1);
  expect(text).toContain("Red");
  expect(text + (await app.innerText("main"))).not.toMatch(/quake|leech/);
});

test("hands the person their seat when they pick themselves", async () => {
  const { client } = await connectOnStdio();
  const { app, heard } = await showArena(client, {});
  await app.getByRole("radio", { name: /Me, in my browser/ }).check();
  await app.getByRole("button", { name: "Start the fight" }).click();
  await app.getByRole("button", { name: "Take your seat" }).click();
  await expect.poll(() => heard.length).toBe(2);
  await shows(await open(heard[1]), ".your-turn", "Your move");
});

test("says why a match cannot be shown, and then offers live matches and house agents", async () => {
  const arena = await openArena({ agents: [parseAgent("keeper=bot:search")] });
  const { client, call } = await arena.agent("ada");
  await call("join_match", { game: "connect4", opponent: "bot:random" });
  const { app } = await showArena(client, { match: "m0" });
  await shows(app, "[role=alert]", "There is no match with that id");
  await app.getByRole("button", { name: "Choose a match" }).click();
  await app.getByRole("radio", { name: "keeper" }).waitFor();
  await expectUsable(app);
  await app.getByRole("button", { name: /Live Connect Four/ }).click();
  await app.locator(".stage").waitFor();
});
