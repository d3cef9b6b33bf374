import { loadConfig } from "@tiltyard/host";
import type { Command } from "commander";
import { agentCommand, withJson, withPlayFlags } from "../flags.ts";
import { withGameFlags, withOutsideFlags, withRunFlags } from "../run-flags.ts";
import { playTournament, type TournamentFlags, withPlanFlags } from "./tournament.ts";

/** A config gives agents, games and limits, but not the format or the anchor of its own tournament. */
async function rate(agent: string[], flags: TournamentFlags): Promise<void> {
  const config = { ...(await loadConfig()), anchor: undefined };
  return playTournament({ ...flags, agent, format: "adaptive", levels: true }, config);
}

export function register(program: Command): void {
  const target = agentCommand(
    program,
    "rate <agent...>",
    "give agents an Elo rating against a game's reference bots",
    [
      "rate bot:search --game connect4",
      "rate claude gpt --game clash --precision 120 --budget 5 --out ratings",
    ],
  );
  withGameFlags(target);
  withJson(withPlayFlags(withOutsideFlags(withRunFlags(withPlanFlags(target))))).action(rate);
}
