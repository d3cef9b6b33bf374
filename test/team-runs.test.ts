import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exportCsv } from "@tiltyard/review";
import { dryRun, runGate, runTournament } from "@tiltyard/tournament";
import { expect, onTestFinished, test } from "vitest";
import { schedule } from "../packages/tournament/src/schedule/formats.ts";
import { openArena, playOut } from "./arena.ts";
import { drive, gateOn } from "./simulated-rounds.ts";
import { teamMatch } from "./team-ratings.ts";

const names = (count) => Array.from({ length: count }, (_, index) => `a${index}`);

async function folder() {
  const path = await mkdtemp(join(tmpdir(), "teams-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

function roundsOf(format, agents, seats) {
  const games = [{ game: "game", seats }];
  const source = schedule(format, { games, agents, rounds: 3, maxTables: 100 });
  const rounds = [];
  for (let round = source.next(); round; round = source.next()) rounds.push(round);
  return rounds;
}

test("too many tables are sampled evenly, and afresh in each round", () => {
  const rounds = roundsOf("round-robin", names(30), 7);
  expect(new Set(rounds.map(({ agents }) => agents.toSorted().join())).size).toBe(90);
  for (const name of names(30)) {
    expect(rounds.filter(({ agents }) => agents.includes(name))).toHaveLength(21);
  }
  expect(roundsOf("round-robin", names(9), 3)).toHaveLength(3 * 84);
  expect(roundsOf("round-robin", names(30), 2)).toHaveLength(3 * 435);
  const gauntlet = roundsOf("gauntlet", names(30), 7);
  expect(gauntlet.filter(({ agents }) => agents.includes("a0"))).toHaveLength(3 * 29);
});

test("a late entry to sampled tables adds only its own matches", () => {
  const key = ({ number, agents }) => `${number} ${agents}`;
  const before = new Set(roundsOf("round-robin", names(12), 5).map(key));
  const added = roundsOf("round-robin", names(13), 5).filter((round) => !before.has(key(round)));
  expect(added.map(({ agents }) => agents.includes("a12"))).toEqual(Array(15).fill(true));
});

test("a stage gives a team's win in full to each of its seats, and a forfeit to nobody", () => {
  const games = [{ game: "game", seats: 3 }];
  const source = schedule("knockout", { games, agents: ["a", "b", "c"], rounds: 1 });
  const play = (winner, more) =>
    teamMatch(["a", "b", "c"], ["mafia", "town", "town"], winner, more);
  source.report({ round: source.next(), matches: [play("town"), play("mafia", { forfeit: 2 })] });
  source.next();
  expect(source.stages[0].tables[0]).toEqual([
    { agent: "b", points: 1.5 },
    { agent: "c", points: 1 },
    { agent: "a", points: 0.5 },
  ]);
});

test("a gate measures a seat's whole drop, although its teammates lose with it", () => {
  const teams = ["mafia", "town", "town", "town", "town"];
  const report = drive(gateOn([{ seats: 5, teams: true }]), ({ agents }) => {
    if (!agents.includes("new")) return [teamMatch(agents, teams, "town")];
    return teams.map((team, seat) =>
      teamMatch(Array(5).fill("old").with(seat, "new"), teams, team === "town" ? "mafia" : "town"),
    );
  });
  expect(report.verdict).toBe("regression");
  // The baseline's seats win four times in five, and the candidate's never.
  expect(report.games[0].difference.mean).toBeCloseTo(-0.8, 1);
});

test("a run of mafia gives each agent each role, in its report and its CSV", async () => {
  const out = await folder();
  const agents = ["bot:greedy", "bot:random", "again=bot:random"];
  const { games } = await runTournament({ games: ["mafia"], agents, rounds: 2, out, jobs: 1 });
  expect(games[0].roles.map(({ seats }) => seats)).toEqual(Array(9).fill(2));
  const csv = [...exportCsv(out)].join("");
  expect(csv).toContain(",cost_usd,team,role\n");
  expect(csv.match(/,town,detective\n/g)).toHaveLength(6);
});

test("a dry run counts the sampled tables that a run has already played", async () => {
  const agents = names(10).map((name) => `${name}=bot:random`);
  const terms = { games: ["mafia"], agents, out: await folder(), jobs: 1 };
  expect(await runTournament({ ...terms, rounds: 2 })).toMatchObject({ matches: 60, not_begun: 0 });
  expect(await dryRun({ ...terms, rounds: 3 })).toMatchObject({ played: 60, matches: 30 });
});

test("an arena's ladder gives a team's win to each of its callers", async () => {
  const arena = await openArena();
  const agents = await Promise.all(["ada", "bob", "cy"].map((name) => arena.agent(name)));
  const [{ result }] = await Promise.all(
    agents.map(async (agent) => playOut(agent, await agent.call("join_match", { game: "mafia" }))),
  );
  const { ladders } = await agents[0].call("get_standings", { game: "mafia" });
  const { standings, head_to_head } = ladders.mafia;
  expect(standings.filter(({ wins }) => wins === 1)).toHaveLength(result.winners.length);
  expect(standings.map(({ wins, losses }) => wins + losses)).toEqual([1, 1, 1]);
  expect(head_to_head).toHaveLength(4);
});

test("a gate of mafia sets the candidate against the baseline among its own kind", async () => {
  const sides = { candidate: "bot:random", baseline: "bot:greedy" };
  const terms = { games: ["mafia"], maxRounds: 2, out: await folder(), jobs: 1 };
  expect((await runGate({ ...sides, ...terms })).matches).toBe(2 * (3 + 1));
});
