import { InputError } from "@tiltyard/engine";
import { isUnmetered } from "@tiltyard/host";
import { labelOf } from "@tiltyard/store";
import { readRun } from "../results/reading.ts";
import { onceUnmetered } from "../results/unmetered.ts";
import { nothingToReuse, storedRounds } from "./baseline-run.ts";
import type { GateGame } from "./game-test.ts";
import { Gate } from "./gate.ts";
import { Pairing } from "./pairing.ts";
import type { GateRequest } from "./request.ts";
import { scoreLimitsOf } from "./score-limits.ts";

function gamesOf({ plan, lineup: { games } }: GateRequest): GateGame[] {
  const { margin, cap, max_rounds } = plan.settings;
  // Chips and points are in each game's own units, so one figure cannot serve several such games.
  const takesMargin = games.filter(({ game }) => games.length === 1 || game.scoring === "outcome");
  if (margin !== undefined && takesMargin.length === 0) {
    throw new InputError("These games score in different units. Give --margin with one at a time.");
  }
  if (cap !== undefined && games.filter(({ game }) => game.scoring !== "outcome").length !== 1) {
    throw new InputError("Give --cap with exactly one game of chips or points, in its units.");
  }
  return games.map((entry) => {
    const { game, options, seats } = entry;
    const given = takesMargin.includes(entry) ? margin : undefined;
    const scale = scoreLimitsOf(game, options, seats, { margin: given, cap });
    return {
      game: labelOf(entry),
      scoring: game.scoring,
      seats,
      teams: game.teams !== undefined,
      ...scale,
      maxRounds: max_rounds,
    };
  });
}

/** Checks that the baseline run has something to reuse, and keeps a recorded baseline within it. */
function withinStored(request: GateRequest, games: GateGame[]): GateGame[] {
  const { reuse, plan } = request;
  const { settings } = plan;
  if (!reuse) return games;
  const stored = readRun(reuse.path, request.lineup.modules);
  const count = storedRounds(stored, plan, reuse.agents);
  const rounds = games.map(({ game, scoring, seats, teams }) => {
    const { lineups } = new Pairing(settings, scoring, seats, teams);
    return count(
      game,
      lineups.filter((lineup) => !lineup.includes(settings.candidate)),
    );
  });
  // A baseline that would have to play the candidate cannot be only a record.
  const { recorded, opponents } = settings;
  if (recorded ? rounds.includes(0) || opponents.length === 0 : !rounds.some(Boolean)) {
    const reusedAgents = request.lineup.agents.filter(({ name }) => reuse.agents.includes(name));
    throw nothingToReuse(stored, reusedAgents, opponents);
  }
  return games.map((game, index) => {
    const most = recorded ? (rounds[index] ?? 0) : Infinity;
    return most < game.maxRounds ? { ...game, maxRounds: most, stored: true } : game;
  });
}

/** Sets up the tests that a request asks for. Throws if a margin or a baseline run does not fit. */
export function gateOf(request: GateRequest): Gate {
  const { settings } = request.plan;
  return new Gate({
    ...settings,
    games: withinStored(request, gamesOf(request)),
    limits: {
      illegal: settings.max_illegal,
      usd: settings.max_cost,
      seconds: settings.max_seconds,
    },
    unmetered: [
      ...request.lineup.agents.filter(isUnmetered).map(({ name }) => name),
      ...onceUnmetered(request.out),
    ],
  });
}
