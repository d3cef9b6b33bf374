import { briefStandings, Tally } from "@tiltyard/tournament";
import { expect, test } from "vitest";
import { duel } from "../../../../test/simulated-rounds.ts";
import { PageServer } from "./page-server.ts";

test("an arena's page shows a large ladder whole, though get_standings shortens it", async () => {
  const tally = new Tally();
  for (let one = 1; one < 40; one++) {
    tally.add(duel([`caller-${one}`, `caller-${one - 1}`], one % 2, { seed: `${one}` }));
  }
  const whole = tally.standings();
  const reply = { data: { ladders: [briefStandings(whole)] }, whole: { ladders: [whole] } };
  const lobby = { matchmaker: { standings: async () => reply }, matches: { all: () => [] } };
  const { tables } = await new PageServer(lobby).home();
  expect(tables[0].head_to_head).toHaveLength(2 * 39);
  expect(JSON.stringify(tables)).not.toMatch(/NaN|undefined|tiltyard:\/\//);
});
