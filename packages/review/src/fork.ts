import {
  type AnyGame,
  InputError,
  logOf,
  parseLog,
  replayLog,
  storedOptions,
} from "@tiltyard/engine";
import { gameOfLog, type MatchOptions, type MatchReport, playMatch } from "@tiltyard/host";
import { logAt } from "@tiltyard/tournament";

export interface ForkOptions extends Omit<MatchOptions, "game" | "seed" | "options" | "opening"> {
  /** How many of the log's moves to keep. */
  at: number;
  /** Games that are not built in. */
  games?: readonly AnyGame[];
}

/** Continues a log from one of its moves with other agents: a new match, whose opening is the kept moves. */
export async function forkMatch(
  source: string,
  { at, games, ...request }: ForkOptions,
): Promise<MatchReport> {
  if (!Number.isInteger(at) || at < 0) throw new InputError("at must be a whole number from 0.");
  const log = parseLog(logAt(source).text);
  const { header, lines } = log;
  const game = gameOfLog(header, games);
  const moves = lines.filter((line) => line.type === "move");
  if (at > moves.length) {
    throw (
      log.damage?.error ??
      new InputError(`The log has ${moves.length} moves, so it cannot be forked after ${at}.`)
    );
  }
  if (request.agents.length !== header.agents.length) {
    throw new InputError(`The match has ${header.agents.length} seats. Name an agent for each.`);
  }
  const opening = moves.slice(0, at);
  const kept = lines.slice(0, 1 + lines.indexOf(opening.at(-1) ?? header));
  const forfeit = kept.findIndex((line) => line.type === "forfeit");
  if (forfeit >= 0) {
    const before = kept.slice(0, forfeit).filter((line) => line.type === "move").length;
    throw new InputError(`A seat forfeited after move ${before}. Fork at that move or earlier.`);
  }
  if (replayLog(game, { ...logOf(kept), numbers: log.numbers }).referee.result) {
    throw new InputError(`Move ${at} ends the match. Fork at an earlier one.`);
  }
  return playMatch({
    ...request,
    game,
    seed: header.seed,
    options: { ...storedOptions(game, header.options), talk: header.talk },
    opening: opening.map(({ seat, move, say, to }) => ({ seat, move, say, to })),
  });
}
