import { gunzipSync } from "node:zlib";
import { formatLines, logOf, parseLog, startMatch } from "@tiltyard/engine";
import { builtInGames } from "@tiltyard/games";
import { gameOfLog, newTerms, parseAgent } from "@tiltyard/host";
import { expect, test } from "vitest";
import { replayOf } from "./replay.ts";

function begin(name, given) {
  const game = gameOfLog({ game: name });
  const specs = given ?? new Array(game.seats.min).fill("bot:random");
  const lines = [];
  const terms = newTerms(
    game,
    specs.map((spec) => parseAgent(spec)),
    { seed: "7" },
  );
  const referee = startMatch(game, terms, (added) => lines.push(...added));
  const replay = (showing) => replayOf(game, logOf(lines), { redact: false, ...showing });
  const anyMove = (seat, say) => referee.move(seat, { move: referee.seatView(seat).legal[0], say });
  return { game, lines, referee, replay, anyMove };
}

const unpacked = ({ scenes }) =>
  scenes.packs.flatMap((pack) => JSON.parse(gunzipSync(Buffer.from(pack, "base64"))));

test.each(builtInGames.map(({ name }) => name))("gives %s a frame and a scene a step", (name) => {
  const { game, referee, replay, anyMove } = begin(name);
  while (!referee.result && referee.steps.length < 40) anyMove(referee.toMove[0]);
  if (!referee.result) referee.forfeit([0], "resigned");
  const shown = replay();
  const scenes = unpacked(shown);
  expect(shown.record.verification.status).toBe("verified");
  expect(shown.result).toEqual(referee.result);
  expect(shown.frames.slice(1).map(({ acts }) => acts.filter(({ move }) => move))).toMatchObject(
    referee.steps.map(({ moves }) => moves),
  );
  expect(scenes).toHaveLength(shown.frames.length);
  expect(scenes.at(-1).views).toEqual(
    [null, ...referee.header.agents.keys()].map((seat) => game.view(referee.state, seat)),
  );
  expect(Object.keys(scenes[0].shown).map(Number)).toEqual(game.toAct(referee.start));
});

test("shows a forfeit that completes a blind turn, then the turn", () => {
  const { referee, replay, anyMove } = begin("clash", ["bot:random", "bot:random", "bot:random"]);
  anyMove(2, "ready");
  anyMove(0);
  for (const move of ["a", "b", "c"]) referee.move(1, { move });
  const { frames, status } = replay();
  expect(status).toBe("unfinished");
  expect(frames[1].acts).toMatchObject([
    { seat: 1, forfeit: { reason: "illegal_moves" }, attempts: { length: 3 } },
  ]);
  expect(frames[2].acts).toMatchObject([{ seat: 0 }, { seat: 2, say: "ready" }]);
});

test("keeps the attempts of a turn that never took effect", () => {
  const { referee, replay } = begin("connect4");
  referee.move(0, { move: "9" });
  expect(replay().record.unresolved).toMatchObject([
    { seat: 0, attempts: [{ words: { move: "9" } }] },
  ]);
});

test("leaves out all private text on request, and keeps the bill", () => {
  const { lines, referee, replay, anyMove } = begin("connect4", ["a=exec:SECRET0", "bot:random"]);
  const reply = { text: "SECRET1", thinking: "SECRET2", move: "SECRET3" };
  const words = { system: "SECRET4", prompt: "SECRET5", reply };
  const bill = { tokens: { input: 10, output: 5 }, cost_usd: 0.25, ms: 7 };
  lines.push({ type: "call", seat: 0, turn: 1, ...words, ...bill });
  referee.move(0, { move: "SECRET6" });
  anyMove(0, "a public remark");
  referee.forfeit([1], "crashed", "SECRET7");
  expect(new Set(JSON.stringify(replay()).match(/SECRET\d/g)).size).toBe(8);
  const redacted = replay({ redact: true });
  expect(JSON.stringify([redacted, unpacked(redacted)])).not.toMatch(/SECRET/);
  expect(redacted.frames[1].acts).toMatchObject([
    { say: "a public remark", attempts: [{ input: 10, usd: 0.25 }, { type: "refused" }] },
  ]);
});

test("labels agents by short names", () => {
  const { replay } = begin("connect4", ["openrouter:meta-llama/llama-3.3-70b", "bot:random"]);
  expect(replay().agents.map(({ label }) => label)).toEqual(["llama-3.3-70b", "bot:random"]);
});

test("shows an edited log up to the line that fails", () => {
  const { game, lines, referee } = begin("connect4");
  for (const [index, move] of [..."1122"].entries()) referee.move(index % 2, { move });
  lines[3].move = "5";
  const { frames, record, result } = replayOf(game, parseLog(formatLines(lines)), {});
  expect(record.verification).toMatchObject({ status: "failed", line: 4 });
  expect(frames).toHaveLength(3);
  expect(result).toBeUndefined();
});

test("gives a grade only to the move that it was made for", () => {
  const { referee, replay } = begin("connect4");
  referee.move(0, { move: "1" });
  referee.move(1, { move: "2" });
  const grade = { loss: 1, best: "4", blunder: true };
  const moves = [0, 1].map((seat) => ({ seat, turn: 1, move: "1", grade }));
  const { frames } = replay({ grades: { basis: "exact", moves } });
  expect(frames.slice(1).map(({ acts }) => acts[0].grade)).toEqual([grade, undefined]);
});

test("says who heard each remark, and shows a note unless it is redacted", () => {
  const { referee, replay } = begin("scuttle");
  referee.move(2, { move: "1", say: "to all" });
  referee.move(0, { move: "3", say: "psst", to: 2, note: "my plan" });
  referee.move(1, { move: "5" });
  const [whisper, , open] = replay().frames[1].acts;
  expect(whisper).toMatchObject({ say: "psst", to: 2, hearers: [2], note: "my plan" });
  expect([open.say, open.hearers]).toEqual(["to all", undefined]);
  expect(JSON.stringify(replay({ redact: true }).frames)).not.toContain("my plan");
  expect(unpacked(replay())[1].pictures[0]).toMatch(/^<svg /);
});
