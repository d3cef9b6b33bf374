import { botName } from "@tiltyard/engine";
import { habitsIn } from "../habits/habits.ts";
import type { Gate } from "./gate.ts";
import type { GateRequest } from "./request.ts";
import { type GateReport, SIDES } from "./verdict.ts";

/** Adds the two sides' habits, from the matches that entered the tests. */
export function addHabits(report: GateReport, gate: Gate, { lineup, reuse }: GateRequest): void {
  const found = gate.tests.flatMap(({ played }) =>
    played.map((match) => ({ path: (match.reused ? reuse?.path : report.run) ?? "", match })),
  );
  const direct = gate.tests.filter(({ pairing }) => pairing.direct).map(({ game }) => game.game);
  const bots = SIDES.filter((side) => botName(lineup.agent(report[side])) !== null);
  const counted = habitsIn(found, {
    games: lineup.modules,
    rulesOf: (label) => lineup.entry(label).game.name,
    rowOf(agent, { match }) {
      if (agent === report.candidate) return "candidate";
      // Where it has matches of its own, the baseline is measured in those.
      const opposes = match.seats.some((seat) => seat.agent === report.candidate);
      const measured = !opposes || direct.includes(match.game);
      return agent === report.baseline && measured ? "baseline" : undefined;
    },
    isBot: (row) => bots.some((side) => side === row),
  });
  for (const game of report.games) {
    const habits = counted.get(game.game);
    game.habit_summary = habits?.summary;
    for (const side of SIDES) game[side].habits = habits?.agents.get(side) ?? {};
  }
}
