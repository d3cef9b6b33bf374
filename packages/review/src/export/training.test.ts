import { builtInGames } from "@tiltyard/games";
import { playMatch } from "@tiltyard/host";
import { readLog } from "@tiltyard/store";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../../../test/cli.ts";
import { startFakeProvider } from "../../../../test/fake-provider.ts";
import { examplesOf } from "./training.ts";

test.each(builtInGames.map((game) => [game.name, game]))(
  "in %s, the rows of a seat with no model hold the bytes that a model there was sent",
  async (name, game) => {
    let calls = 0;
    const fake = await startFakeProvider({
      script: () => (++calls % 4 < 2 ? { move: "nonsense" } : { say: `Remark ${calls}` }),
    });
    onTestFinished(fake.close);
    const out = `${scratch()}/match.jsonl`;
    const bots = Array(Math.max(Math.min(game.seats.max, 3), game.seats.min) - 1).fill(
      "bot:greedy",
    );
    const options = { chess: { plies: 12 }, holdem: { hands: 6 }, leduc: { hands: 2 } }[name];
    await playMatch({ game, agents: [fake.spec(), ...bots], options, seed: "1", out });

    const log = readLog(out);
    const sent = log.lines.filter(({ type }) => type === "call");
    const kept = [...log.lines.keys()].filter((index) => log.lines[index].type !== "call");
    const rows = examplesOf(game, { ...log, lines: kept.map((index) => log.lines[index]) });
    const own = rows.filter(({ seat }) => seat === 0);
    const turnSoFar = ({ turn }, index) =>
      sent
        .filter((call, place) => call.turn === turn && place <= index)
        .map(({ prompt }) => prompt)
        .join("\n\n");
    expect(own.map(({ prompt }) => prompt)).toEqual(sent.map(turnSoFar));
    const called = examplesOf(game, log).filter(({ seat }) => seat === 0);
    expect(called.map(({ prompt }) => prompt)).toEqual(sent.map(turnSoFar));
    expect(own[0].system).toBe(sent[0].system);
    expect(own[1].prompt).toContain(`${sent[0].prompt}\n\nRefused. `);
  },
);
