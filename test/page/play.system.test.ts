import { expect, test } from "vitest";
import { openArena, playOut } from "../arena.ts";
import { connectOnStdio } from "./arena.ts";
import { atFrame, expectUsable, IN_FIREFOX, PHONE, shows, useBrowser } from "./browser.ts";

const open = useBrowser();

const button = (page, name) => page.getByRole("button", { name }).first();
const linkIn = ({ note }) => /http\S+/.exec(note)[0];

/** Has the caller fight a person, and opens the person's link. With a seed, the caller has seat 0. */
async function fightPerson(call, game, options, seed = undefined) {
  return open(linkIn(await call("join_match", { game, opponent: "human", seed })), options);
}

/** An arena in this process, and a caller of it. */
async function caller() {
  const arena = await openArena();
  const agent = await arena.agent("ada");
  const move = async (move, more = {}) => {
    const { turn } = await agent.call("wait_for_turn");
    return agent.call("make_move", { turn, move, timeout_s: 0, ...more });
  };
  return { ...agent, arena, move };
}

test("lets a person fight the caller of plain mcp, to the end", async () => {
  const { call } = await connectOnStdio();
  const page = await fightPerson(call, "connect4", PHONE, "1");
  await page.getByLabel("A remark").fill("have at you");
  const heard = [];
  const caller = (async () => {
    let observation = await call("wait_for_turn");
    while (observation.status !== "finished") {
      heard.push(observation.board);
      const move = { turn: observation.turn, move: observation.turn % 2 ? "1" : "2" };
      observation = await (observation.status === "waiting"
        ? call("wait_for_turn")
        : call("make_move", move));
    }
    return observation;
  })();
  await shows(page, ".your-turn", "Your move");
  await expectUsable(page);
  for (const slip of [8, 9, 10]) {
    await page.getByLabel("Type a move").fill(`${slip}`);
    await page.keyboard.press("Enter");
    await shows(page, ".your-turn", `There is no column ${slip}`);
  }
  for (let turn = 1; turn <= 4; turn++) {
    await page.locator(".board .target").last().click();
    await atFrame(page, 2 * turn);
  }
  const { result, seat } = await caller;
  expect(result).toMatchObject({ winner: 1 - seat, reason: "played" });
  expect(heard.join()).toContain("have at you");
  await shows(page, ".caption", "human wins");
  expect((await call("get_standings")).ladders).toEqual({});
});

// Playwright's tap does nothing in Firefox.
test.skipIf(IN_FIREFOX)(
  "leads a newcomer through clash by touch, to a resignation and a rematch",
  async () => {
    const { call, move } = await caller();
    const page = await fightPerson(call, "clash", { ...PHONE, hasTouch: true }, "1");
    await shows(page, ".introduction", "last crab standing");
    await shows(page, ".loadout button", /Crush 4 energy.*7 damage/);
    for (const skill of [/^Jet/, /^Crush/, /^Ink/]) await button(page, skill).tap();
    await expectUsable(page);
    await button(page, /^Fight with/).tap();
    await shows(page, ".your-turn", "Waiting for your opponent");
    await move("equip dash net molt");
    await shows(page, ".skill-cards :disabled", /Crush.*you have 2/);
    await shows(page, ".you-tag", "You");

    await button(page, "Pinch").tap();
    const cell = page.locator("[data-move]").first();
    const aimed = await cell.getAttribute("data-move");
    await cell.tap();
    await page.locator(".aim .hit").first().waitFor();
    await expectUsable(page);
    await cell.tap();
    await move("guard");
    await shows(page, ".moves", aimed);

    await button(page, "Resign").dblclick();
    await button(page, "Yes, resign").waitFor();
    expect((await call("get_board")).status).toBe("your_turn");
    await button(page, "Yes, resign").click();
    await shows(page, ".your-turn", "You lose");
    await button(page, "Rematch").click();
    await page.locator(".loadout").waitFor();
    expect(page.url()).toContain((await call("get_board")).match);
  },
);

test("moves chess pieces by their squares, and asks what a pawn becomes", async () => {
  const { call, move } = await caller();
  const page = await fightPerson(call, "chess", {}, "1");
  const line = ["a3 h7 h5", "a4 h5 h4", "a5 h4 h3", "a6 h3 g2", "b3 g2 h1"];
  for (const [white, from, to] of line.map((moves) => moves.split(" "))) {
    await move(white);
    await page.locator(`[data-square=${from}]`).click();
    await page.locator(`[data-square=${to}]`).click();
  }
  await button(page, "Knight").click();
  await shows(page, ".moves", "gxh1=N");
});

test("raises by any amount, and shows a hand's end before the person opens the next", async () => {
  const { call, move } = await caller();
  const page = await fightPerson(call, "holdem", {}, "1");
  await move("call");
  await page.getByLabel("Size of the raise").fill("777");
  await button(page, "Raise to 777").click();
  await move("fold");
  await button(page, "Continue").waitFor();
  await shows(page, ".board", "Hand 1 of");
  await button(page, "Continue").click();
  await shows(page, ".board", "Hand 2 of");
  await button(page, "Call 50").waitFor();
});

test("makes an offer in bargain", async () => {
  const { call, move } = await caller();
  const page = await fightPerson(call, "bargain", {}, "1");
  await move("keep 0 0 0");
  await button(page, "Accept, and get 10").waitFor();
  for (const item of [/^Books/, /^Hats/, /^Balls/]) {
    await button(page.getByRole("group", { name: item }), "1").click();
  }
  await button(page, /^Offer/).click();
  await shows(page, ".moves", "keep 1 1 1");
});

test("seats a person at a larger table, to promise, whisper and accuse", async () => {
  const agent = await caller();
  const race = await fightPerson(agent.call, "scuttle", PHONE, "1");
  await button(race.getByRole("group", { name: "Your stride" }), "3").click();
  await button(race.getByRole("group", { name: /^Promise/ }), "5").click();
  await race.getByLabel("A remark").fill("take the one");
  await race.getByLabel("Who hears it").selectOption("0");
  await expectUsable(race);
  await button(race, /^Stride/).click();
  await agent.move("1");
  await shows(race, ".moves", "3 promise 5");
  expect((await agent.call("get_board")).board).toMatch(/whisper.*take the one/);
  await agent.call("resign");

  const observation = await agent.call("join_match", {
    game: "mafia",
    opponent: "human",
    seed: "1",
  });
  playOut(agent, observation).catch(() => {});
  const town = await open(linkIn(observation));
  await button(town, "Accuse").click();
  await button(town, "Seat 2").click();
  await expectUsable(town);
  await button(town, "Accuse: Seat 2").click();
  await shows(town, ".moves", "accuse 2");
});

test("tells a person who is exiled from mafia that they are out", async () => {
  const { call } = await caller();
  let observation = await call("join_match", {
    game: "mafia",
    opponent: "human",
    seats: 6,
    seed: "6",
  });
  const page = await open(linkIn(observation));
  // The caller stops on the second day, which keeps the match live.
  async function playCaller() {
    while (!observation.board.includes("Now: Day 2")) {
      const { turn, status, legal_moves } = observation;
      const move = legal_moves.includes("vote 1") ? "vote 1" : legal_moves[0];
      observation = await (status === "waiting"
        ? call("wait_for_turn", { timeout_s: 1 })
        : call("make_move", { turn, move, timeout_s: 1 }));
    }
  }
  async function playPerson() {
    for (const move of ["pass", "pass", "vote 0"]) {
      // The controls appear once the board has caught up with the turn.
      await page.locator(".your-turn .options").first().waitFor();
      await page.getByLabel("Type a move").fill(move);
      await page.keyboard.press("Enter");
      // After the vote that exiles the person, the field is gone.
      if (move === "pass")
        await expect.poll(() => page.getByLabel("Type a move").inputValue()).toBe("");
    }
    await page.getByText("You are out, but you still win if your team does.").waitFor();
  }
  await Promise.all([playCaller(), playPerson()]);
  expect(await button(page, "Resign").count()).toBe(0);
});

test("tells a paused player of their turn, and keeps their seat and an unsent move", async () => {
  const { call, move } = await caller();
  const page = await fightPerson(call, "connect4", { tolerated: /net::ERR_/ }, "1");
  await button(page, "Pause").click();
  await move("1");
  await button(page, "Back to your move").waitFor();
  await expect.poll(() => page.title()).toMatch(/^Your move/);
  await page.getByRole("link", { name: "Tiltyard" }).click();
  await page.locator(".in-play a").click();

  await page.route("**/api/play", (route) => route.abort(), { times: 1 });
  await page.getByLabel("Type a move").fill("7");
  await page.keyboard.press("Enter");
  await shows(page, ".refused", "The arena does not answer");
  expect(await page.getByLabel("Type a move").inputValue()).toBe("7");
  await button(page, "Send again").click();
  await atFrame(page, 2);
});

test("plays from the eighth live tab of one browser", async () => {
  const { call, move } = await caller();
  let tab = await fightPerson(call, "connect4", {}, "1");
  for (let count = 1; count < 8; count++) {
    await shows(tab, ".mark", "Live");
    [tab] = await Promise.all([tab.waitForEvent("popup"), tab.evaluate("void open(location)")]);
  }
  await shows(tab, ".mark", "Live");
  await move("1");
  await button(tab, /^7$/).click();
  await atFrame(tab, 2);
});

test("stops being live when the assistant quits", async () => {
  const { call, client } = await connectOnStdio();
  const page = await fightPerson(call, "connect4");
  await shows(page, ".mark", "Live");
  await client.close();
  await shows(page, ".mark", "Unfinished");
  await shows(page, ".your-turn", "Your assistant has quit");
});
