// Whispers, notes and teams, from an agent's reply to the log and its summary.
import { loadGame } from "@tiltyard/host";
import { readLog, summarize } from "@tiltyard/store";
import { describe, expect, test } from "vitest";
import { rerunLog } from "../packages/review/src/rerun.ts";
import { fakeProvider, play } from "./model-match.ts";

const BOTS = ["bot:greedy", "bot:greedy"];
const call = (input) => ({ calls: [{ name: "make_move", arguments: JSON.stringify(input) }] });
const MODES = {
  "reply=tool": call,
  "reply=text": ({ move, say, to }) => ({ text: `Move: ${move}\nSay: ${say}\nTo: ${to}` }),
  "reply=text&constrain=true": (input) => ({ text: JSON.stringify(input) }),
};

describe.each(Object.entries(MODES))("a model with %s", (mode, reply) => {
  const agent = `openai:gpt?price=1/1&${mode}`;
  const offersTo = ({ seen }) => /\\?"to\\?":|To: SEAT/.test(JSON.stringify(seen[0].body));

  test("whispers in scuttle, and is refused a whisper to nobody", async () => {
    const whisper = (to) => reply({ move: "3", say: "psst", to });
    const fake = await fakeProvider([whisper("Blue"), whisper(2)]);
    const match = await play([agent, ...BOTS], { game: "scuttle", options: { turns: 2 } });
    expect(offersTo(fake)).toBe(true);
    expect(fake.seen[1].prompt).toContain('You cannot whisper to "Blue"');
    expect(match.of("move").filter(({ say }) => say)).toMatchObject([{ seat: 0, to: 2 }]);
    expect(fake.seen[2].prompt).toContain('You whispered to seat 2: "psst"');
    const rerun = await rerunLog(await loadGame("scuttle"), readLog(match.log));
    expect(rerun.status).toBe("same");
  });

  test("is not offered whispers in mafia", async () => {
    const fake = await fakeProvider([reply({ move: "pass", say: "x".repeat(400), to: 2 })]);
    const match = await play([agent, ...BOTS], { game: "mafia" });
    expect(offersTo(fake)).toBe(false);
    expect(match.of("refused")).toEqual([]);
    expect(match.of("move").find(({ say }) => say).say).toHaveLength(300);
    expect(match.of("call")).toHaveLength(3);
  });
});

test.each(["tool", "text"])(
  "a constrained %s reply has the game's length of remark",
  async (mode) => {
    const fake = await fakeProvider();
    await play([`ollama:small?constrain=true&reply=${mode}`, ...BOTS], { game: "mafia" });
    expect(JSON.stringify(fake.seen[0].body.response_format)).toContain('"maxLength":300');
  },
);

test("an outside agent's note is logged, and a summary has each seat's team and role", async () => {
  const boards = [];
  const noting = ({ board, legal_moves }) => {
    boards.push(board);
    return { move: legal_moves[0], note: "my plan" };
  };
  const { lines, live, of, result } = await play([noting, noting, noting], { game: "mafia" });
  expect(of("move").map(({ note }) => note)).toEqual(new Array(9).fill("my plan"));
  expect(boards.join()).not.toContain("my plan");
  const { seats } = summarize(live.referee, lines);
  expect(seats.map(({ role }) => role)).toEqual(result.roles);
  expect(seats.map(({ team }) => team).sort()).toEqual(["mafia", "town", "town"]);
});
