import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import { scratch, start, tiltyard } from "../cli.ts";
import { startFakeProvider } from "../fake-provider.ts";
import { connect, connectOnStdio } from "./arena.ts";
import {
  addressFrom,
  atFrame,
  expectUsable,
  MARKUP,
  PHONE,
  shows,
  useChromium,
} from "./browser.ts";

const open = useChromium();

/** Has the caller fight a person, and opens the person's link. */
async function fightPerson(call, game, options) {
  const sight = await call("join_match", { game, opponent: "human" });
  return open(/http\S+/.exec(sight.note)[0], options);
}

test("follows an arena's match live, across a crash of the server", async () => {
  const cwd = scratch();
  const token = (await tiltyard(["token", "add", "ada", "--data", "data"], { cwd })).stdout.trim();
  const first = start(["serve", "--data", "data", "--port", "0"], { cwd });
  const url = await addressFrom(first);
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  const { call } = await connect(
    new StreamableHTTPClientTransport(new URL("mcp", url), { requestInit }),
  );
  const page = await open(url, { tolerated: /net::ERR_/ });
  await shows(page, "main", "No match is in play");

  let sight = await call("join_match", { game: "clash", opponent: "bot:random" });
  const move = async (say) => {
    sight = await call("wait_for_turn");
    sight = await call("make_move", { turn: sight.turn, move: sight.legal_moves[0], say });
  };
  await shows(page, ".in-play", "ada");
  await expectUsable(page);
  await page.locator(".in-play a").click();
  await shows(page, ".mark", "Live");
  await move(MARKUP);
  await shows(page, ".bubble", MARKUP);
  expect(await page.locator(".skill", { hasText: "?" }).count()).toBe(6);
  await expectUsable(page);

  first.child.kill("SIGKILL");
  await shows(page, ".banner", "connection is lost");
  await addressFrom(start(["serve", "--data", "data", "--port", new URL(url).port], { cwd }));
  await move();
  await atFrame(page, 2);
  expect(await page.locator(".banner").count()).toBe(0);

  await call("resign");
  await shows(page, ".mark", "Verified");
  await shows(page, ".caption", "ada resigned");
  await shows(page, ".moves", "equip");
  await page.getByRole("link", { name: "Tiltyard" }).click();
  await shows(page, ".match-list", "ada");
  await shows(page, ".ratings", "ada");
});

test("catches up with a live match that is played faster than it is shown", async () => {
  const cwd = scratch();
  const token = (await tiltyard(["token", "add", "ada", "--data", "data"], { cwd })).stdout.trim();
  const url = await addressFrom(start(["serve", "--data", "data", "--port", "0"], { cwd }));
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  const { call } = await connect(
    new StreamableHTTPClientTransport(new URL("mcp", url), { requestInit }),
  );
  await call("join_match", { game: "leduc", opponent: "bot:greedy" });
  const page = await open(url);
  await page.locator(".in-play a").click();
  await shows(page, ".mark", "Live");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const position = async () => (await page.textContent(".position")).split(" / ").map(Number);
  while ((await position())[1] < 20) {
    const { turn, legal_moves } = await call("wait_for_turn");
    await call("make_move", { turn, move: legal_moves.find((move) => /check|call/.test(move)) });
  }
  // Twenty moves take 26 seconds at their own pace.
  for (let elapsed = 0; elapsed < 12_000; elapsed += 200) await page.clock.runFor(200);
  const [shown, played] = await position();
  expect(shown).toBe(played);
  await shows(page, ".mark", "Live");
  await shows(page, ".moves", /Hand \d+, round 1.*check/);
});

test("keeps the whole of a match --watch once the command has ended", async () => {
  const match = start(["match", "connect4", "human", "bot:greedy", "--watch"]);
  const page = await open(await addressFrom(match));
  await shows(page, ".mark", "Live");
  match.child.stdin.write("4 # well met\n");
  await shows(page, ".remarks", "well met");
  match.child.stdin.end("resign\n");
  expect((await match.done).code).toBe(0);
  await shows(page, ".caption", "resigned");
  await shows(page, ".mark", "Verified");
  expect(await page.locator(".banner").count()).toBe(0);
});

test("shows a tournament --watch from its live matches to its last standings", async ({
  onTestFinished,
}) => {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const fake = await startFakeProvider({ script: () => released });
  onTestFinished(() => fake.close());
  const agents = [
    "--agent",
    `model=${fake.spec()}`,
    "--agent",
    "bot:greedy",
    "--agent",
    "bot:random",
  ];
  const run = start(["tournament", "--game", "leduc", ...agents, "--rounds", "1", "--watch"]);
  const page = await open(await addressFrom(run));
  await shows(page, ".in-play", "model");
  // The bots' round is over, but the model's is still to be played on the same seed.
  const finished = await open(page.url());
  await finished.locator(".match-list a").first().click();
  await shows(finished, "footer", "secrets are held back");
  release();
  expect((await run.done).code).toBe(0);
  await shows(page, "#matches", "6 matches");
  await shows(page, ".ratings", "model");
  await shows(page, ".banner", "The host has stopped");
});

test("lets a person fight the caller of plain mcp, to the end", async () => {
  const { call } = await connectOnStdio();
  const page = await fightPerson(call, "connect4", PHONE);
  await page.getByLabel("A remark").fill("have at you");
  const heard = [];
  const caller = (async () => {
    let sight = await call("wait_for_turn");
    while (sight.status !== "finished") {
      heard.push(sight.board);
      const move = { turn: sight.turn, move: sight.turn % 2 ? "1" : "2" };
      sight = await (sight.status === "waiting" ? call("wait_for_turn") : call("make_move", move));
    }
    return sight;
  })();
  await shows(page, ".your-turn", "Your move");
  await expectUsable(page);
  await page.getByLabel("Type a move").fill("9");
  await page.keyboard.press("Enter");
  await shows(page, ".your-turn", "There is no column 9");
  for (let turn = 1; turn <= 4; turn++) {
    await page.locator(".board .target").last().click();
    await expect
      .poll(() => page.locator(".move", { hasText: "human" }).count(), { timeout: 10_000 })
      .toBe(turn);
  }
  const { result, seat } = await caller;
  expect(result).toMatchObject({ winner: 1 - seat, reason: "played" });
  expect(heard.join()).toContain("have at you");
  await shows(page, ".caption", "human wins");
  expect((await call("get_standings")).ladders).toEqual({});
});

test("takes a person's blind moves in clash, and their resignation", async () => {
  const { call } = await connectOnStdio();
  const page = await fightPerson(call, "clash");
  await page.locator(".legal button").first().click();
  await shows(page, ".your-turn", "Waiting for your opponent");
  const { legal_moves } = await call("wait_for_turn");
  await call("make_move", { turn: 1, move: legal_moves[0] });
  await atFrame(page, 1);
  expect(await page.locator(".skill", { hasText: "?" }).count()).toBe(3);
  await page.getByRole("button", { name: "Resign" }).click();
  await page.getByRole("button", { name: "Really resign?" }).click();
  await shows(page, ".caption", "human resigned");
});

test("moves a chess piece by its two squares", async () => {
  const { call } = await connectOnStdio();
  const page = await fightPerson(call, "chess");
  const sight = await call("get_board");
  if (sight.seat === 0) await call("make_move", { turn: 1, move: "a3", timeout_s: 0 });
  const [from, to] = sight.seat === 0 ? ["g8", "f6"] : ["g1", "f3"];
  await page.locator(`[data-square=${from}]`).click();
  await page.locator(`[data-square=${to}]`).click();
  await shows(page, ".moves", `N${to}`);
});
