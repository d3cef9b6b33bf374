import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import { scratch, start, tiltyard } from "../cli.ts";
import { startFakeProvider } from "../fake-provider.ts";
import { connect } from "./arena.ts";
import { addressFrom, atFrame, expectUsable, MARKUP, shows, useBrowser } from "./browser.ts";

const open = useBrowser();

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

  let observation = await call("join_match", { game: "clash", opponent: "bot:random" });
  const move = async (say) => {
    observation = await call("wait_for_turn");
    observation = await call("make_move", {
      turn: observation.turn,
      move: observation.legal_moves[0],
      say,
    });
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
  const page = await open(await addressFrom(run), { tolerated: /net::ERR_/ });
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
  await page.evaluate("location.hash = 'match=gone'");
  await page.locator(".notice").waitFor();
  await page.goBack();
  await shows(page, "#matches", "6 matches");
});
