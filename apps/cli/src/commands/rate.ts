import { loadConfig } from "@tiltyard/host";
import type { Command } from "commander";
import { command, repeated, withJson, withPlayFlags } from "../flags.ts";
import { withOutsideFlags, withRunFlags } from "../run-flags.ts";
import { playTournament, type TournamentFlags, withPlanFlags } from "./tournament.ts";

/** A config gives agents, games and limits, but not the format or the anchor of its own tournament. */
async function rate(agent: string[], flags: TournamentFlags): Promise<void> {
  const config = { ...(await loadConfig()), stages: undefined, anchor: undefined };
  return playTournament({ ...flags, agent, format: "adaptive", levels: true }, config);
}

export function register(program: Command): void {
  const target = command(program, "rate <agent...>", "rate agents on a game's fixed scale", [
    "rate bot:search --game connect4",
    "rate claude gpt --game clash --precision 120 --budget 5 --out ratings",
  ])
    .option("--game <game>", "a game's name or module; may be repeated", repeated)
    .option("--option <key=value>", "an option of a plug-in game, or talk=false", repeated);
  withJson(withPlayFlags(withOutsideFlags(withRunFlags(withPlanFlags(target))))).action(rate);
}
