import { logOf } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { expect, test, vi } from "vitest";
import { fakeProvider, play } from "../../../test/model-match.ts";
import { rerunLog } from "./rerun.ts";

const game = (name) => builtInGames.find((one) => one.name === name);
const connect4 = game("connect4");

async function recorded() {
  const fake = await fakeProvider([{ text: "Hello." }, { move: "9" }, { move: "4", say: "Hi." }]);
  const agents = ["claude?strategy=cautious&memory=match", "ollama:a?constrain=true"];
  const { lines } = await play(agents, { opening: ["1", "2"] });
  await fake.close();
  vi.stubEnv("ANTHROPIC_API_KEY", "");
  return { lines, calls: fake.calls };
}

test("finds nothing changed, with no key and no provider", async () => {
  const { lines, calls } = await recorded();
  expect(await rerunLog(connect4, logOf(lines))).toEqual({ status: "same", calls });
});

test("follows blind moves in their logged order, a bot, and a forfeit in mid-call", async () => {
  const held = {};
  const script = ({ model, number }) => {
    if (number === 5) held.live.forfeit([2], "crashed");
    return { latency: model === "slow" ? 5 : 0, say: `Call ${number}` };
  };
  const fake = await fakeProvider([], { script });
  const agents = [fake.spec("slow"), fake.spec("quick"), "bot:greedy"];
  const match = await play(agents, { game: "clash", held });
  expect(match.of("forfeit")[0].seats).toEqual([2]);
  expect(await rerunLog(game("clash"), logOf(match.lines))).toMatchObject({ status: "same" });
});

test.each([
  ["rules", { rules: () => "New rules." }, /the system prompt has changed .*New rules/],
  ["strategy", { strategies: { cautious: "Wait." } }, /the system prompt has changed .*Wait/],
  ["board", { text: (view) => `${connect4.text(view)}!` }, /the prompt has changed .*move\.!/],
  ["list of strategies", { strategies: {} }, /the loop fails: .*cautious/],
])("reports a change in the %s", async (_what, change, fault) => {
  const { lines } = await recorded();
  expect(await rerunLog({ ...connect4, ...change }, logOf(lines))).toMatchObject({
    status: "changed",
    fault: expect.stringMatching(fault),
  });
});

test("names the line of a move that its reply does not give", async () => {
  const { lines } = await recorded();
  const index = lines.findIndex((line) => line.reply?.move === "4");
  lines[index].reply.calls[0].arguments = '{"move":"5"}';
  expect(await rerunLog(connect4, logOf(lines))).toEqual({
    status: "changed",
    line: index + 2,
    fault: 'the move has changed from "4, saying Hi." to "5"',
  });
});

test("reports a move whose call is missing", async () => {
  const { lines } = await recorded();
  lines.splice(
    lines.findLastIndex(({ type }) => type === "call"),
    1,
  );
  expect((await rerunLog(connect4, logOf(lines))).fault).toContain("no call is recorded");
});
