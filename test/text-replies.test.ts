import { diagnose, loadGame, resumeMatch } from "@tiltyard/host";
import { readLog } from "@tiltyard/store";
import { describe, expect, test } from "vitest";
import { rerunLog } from "../packages/review/src/rerun.ts";
import { cutLog, fakeProvider, play } from "./model-match.ts";

const SPECS = ["anthropic:claude?price=1/1&", "openai:gpt?price=1/1&", "ollama:small?"];

describe.each(SPECS)("%sreply=text", (spec) => {
  test("is sent no tool, plays its closing line, and is told what was missing", async () => {
    const fake = await fakeProvider([{ text: "I play 4." }, { text: "**Move: 3**\nSay: Hello" }]);
    const match = await play(`${spec}reply=text&memory=match`);
    expect(match.result.reason).toBe("played");
    expect(match.lines[0].agents[0].settings.reply).toBe("text");
    expect(match.of("refused")).toMatchObject([{ move: "", cause: "prose" }]);
    expect(match.of("move")[0]).toMatchObject({ move: "3", say: "Hello" });
    expect(fake.seen[1].prompt).toContain("Move: MOVE");
    expect(JSON.stringify(fake.seen.map(({ body }) => body))).not.toMatch(/tool|make_move/);
    expect(await rerunLog(await loadGame("connect4"), readLog(match.log))).toMatchObject({
      status: "same",
    });
    const paid = match.lines.indexOf(match.of("call")[1]) + 1;
    expect((await resumeMatch(cutLog(match.log, paid))).moves).toEqual(match.moves);
  });

  test("is held to the legal moves by constrain=true", async () => {
    const fake = await fakeProvider([{ text: '{"move":"5","say":""}' }]);
    const match = await play(`${spec}reply=text&constrain=true`, { opening: Array(6).fill("4") });
    const request = JSON.stringify(fake.seen[0].body);
    expect(request).toMatch(/json_schema.*"enum":\["1","2","3","5","6","7"\]/);
    expect(request).not.toContain("tool");
    expect(match.moves[6]).toEqual({ seat: 0, move: "5" });
  });
});

test.each([
  { text: "I play 4." },
  { status: 400, body: { error: { message: "small does not support tools" } } },
])("doctor suggests reply=text for a model that calls no tools: %j", async (reply) => {
  await fakeProvider([], { script: ({ body }) => (body.tools ? reply : {}) });
  expect((await diagnose({ agent: "ollama:small" })).problems[0]).toContain("reply=text");
  expect((await diagnose({ agent: "ollama:small?reply=text" })).problems).toEqual([]);
});
