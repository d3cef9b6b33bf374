import { logOf, startMatch } from "@tiltyard/engine";
import { gameOfLog, newTerms, parseAgent } from "@tiltyard/host";
import { expect, test } from "vitest";
import { Commentary } from "./commentary.ts";
import { replayFrames, replayText } from "./replay-frames.ts";

function begin(name, seats, options) {
  const game = gameOfLog({ game: name });
  const agents = Array.from({ length: seats }, (_, seat) => parseAgent(`a${seat}=bot:random`));
  const lines = [];
  const terms = newTerms(game, agents, { seed: "7", options });
  const referee = startMatch(game, terms, (added) => lines.push(...added));
  const text = (reader = null) =>
    replayText(
      replayFrames(game, logOf(lines), (_, plain) => plain),
      reader,
    );
  const anyMove = (seat, more) =>
    referee.move(seat, { move: referee.seatView(seat).legal[0], ...more });
  return { lines, referee, text, anyMove };
}

test("shows a whisper to its two seats, and a note, a refusal or a waiting move to its own", () => {
  const { referee, text, anyMove } = begin("scuttle", 3);
  referee.move(0, { move: "slip" });
  anyMove(0, { say: "psst", to: 1, note: "my plan" });
  anyMove(1);
  anyMove(2, { say: "hello" });
  anyMove(0, { say: "too late" });
  expect(text()).toContain('whispers to [1] a1 "psst"\n    thinks: "my plan"');
  const words = ["hello", "psst", "my plan", "slip", "too late"];
  const known = (seat) => words.filter((word) => text(seat).includes(word));
  expect([0, 1, 2].map(known)).toEqual([words, ["hello", "psst"], ["hello"]]);
});

test("marks the mafia's talk, and keeps the night from a villager", () => {
  const { lines, referee, text, anyMove } = begin("mafia", 8);
  while (referee.state.day < 2) {
    const night = !["talk", "vote"].includes(referee.state.phase);
    anyMove(referee.toMove[0], { say: night ? "in the dark" : undefined });
  }
  expect(text()).toContain('tells its team "in the dark"');
  const live = new Commentary(referee, (_, plain) => plain);
  const remarks = (told) => told.match(/ {2}[^"\n]*"in the dark"/g);
  expect(remarks(lines.map((line) => live.describe(line)).join("\n"))).toEqual(remarks(text()));
  const villager = text(referee.state.roles.indexOf("villager"));
  expect(villager).toContain("plays vote");
  expect(villager).not.toMatch(/dark|plays (kill|suggest|inspect|protect)/);
});

test("lists a rival's moves in a clash, but not its loadout or unheard remarks", () => {
  const { text, anyMove } = begin("clash", 2, { talk: false });
  for (const seat of [0, 1, 0, 1]) anyMove(seat, { say: `from ${seat}` });
  expect(text(0).match(/a1 plays \w+/g)).toEqual([expect.not.stringContaining("equip")]);
  expect(text(0)).not.toContain("from 1");
});

test("shows a malformed call as it was sent, and why a match is unfinished", () => {
  const { lines, referee, text } = begin("connect4", 2);
  const reply = { text: "", calls: [{ name: "make_move", arguments: '{"column": 4}' }] };
  const bill = { tokens: { input: 1, output: 1 }, cost_usd: 0, ms: 1 };
  lines.push({ type: "call", seat: 0, turn: 1, prompt: "", reply, ...bill });
  referee.move(0, { move: "", cause: "malformed" });
  expect(text()).toContain('no move (malformed) in make_move {"column": 4}');
  expect(text()).toContain("Unfinished: the log ends here");
  lines.push({ type: "stopped", cause: "provider", message: "HTTP 500" });
  expect(text()).toContain("Stopped unfinished. HTTP 500");
  expect(text(1)).not.toMatch(/HTTP 500|column":|tokens/);
});
